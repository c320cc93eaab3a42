#pragma once

#include <nlohmann/json.hpp>

#include "replay/transcript/session.hpp"

namespace beamcheck {

/// The keys with which every written transcript begins: `format` and `game`.
json::Document transcript_heading(GameKind game);

/// Stops a transcript from growing past the size at which it could not be read back.
class SizeBudget {
 public:
  /// Counts one more part of it.
  [[nodiscard]] bool admits(const json::Document& part);

  static std::string exceeded();

 private:
  std::size_t bytes_ = 0;
};

/// A transcript as a line of output, or why it cannot be one.
tl::expected<std::string, std::string> transcript_line(const json::Document& transcript);

/// Plays a game and writes it down, with full snapshots.
class TranscriptWriter {
 public:
  explicit TranscriptWriter(const SharedSetup& setup);

  /// Throws std::length_error once the transcript has grown too large to read back.
  void play(const Action& action);

  [[nodiscard]] const Session& session() const { return session_; }
  [[nodiscard]] const json::Document& document() const { return document_; }

  /// Throws as `play` does.
  [[nodiscard]] std::string line() const;

 private:
  Session session_;
  json::Document document_;
  SizeBudget budget_;
};

}  // namespace beamcheck
