#pragma once

#include <optional>
#include <string>

#include "replay/conform/process.hpp"
#include "replay/games/reply.hpp"

namespace beamcheck::conform {

/// An implementation that speaks the line protocol. It is started when it is first needed.
class Program : public Implementation {
 public:
  Program(std::string command, Dialect dialect, Seconds timeout)
      : command_(std::move(command)), dialect_(std::move(dialect)), timeout_(timeout) {}
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() override;

  [[nodiscard]] bool takes_setups() const override { return true; }
  Response start(const Script& script) override;
  Response step(const json::Document& move) override;
  void restart() override { process_.reset(); }

 protected:
  Response ask(const json::Document& request);

 private:
  std::string command_;
  Dialect dialect_;
  Seconds timeout_;
  std::optional<Process> process_;
};

}  // namespace beamcheck::conform
