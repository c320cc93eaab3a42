#pragma once

#include <nlohmann/json.hpp>

#include "replay/transcript/session.hpp"

namespace beamcheck {

/// The keys with which every written transcript begins: `format` and `game`.
json::Document transcript_heading(GameKind game);

/// Plays a game and writes it down, with full snapshots.
class TranscriptWriter {
 public:
  explicit TranscriptWriter(const SharedSetup& setup);

  void play(const Action& action);

  [[nodiscard]] const Session& session() const { return session_; }
  [[nodiscard]] const json::Document& document() const { return document_; }

 private:
  Session session_;
  json::Document document_;
};

}  // namespace beamcheck
