#pragma once

#include "replay/conform/program.hpp"

namespace beamcheck::conform {

/// A program that traces boards and has no game. The engine makes the moves, and the program is
/// asked about each position of Laser Reflect, and each board of Reflection that is probed.
class Tracer final : public Program {
 public:
  using Program::Program;

  Response start(const Script& script) override;
  Response step(const json::Document& move) override;

 private:
  Response trace();
  Response trace_position();
  Response trace_probe();

  std::optional<Session> game_;
  std::optional<reflection::Board> traced_;  ///< The board that `reply_` is about.
  json::Document reply_;
};

}  // namespace beamcheck::conform
