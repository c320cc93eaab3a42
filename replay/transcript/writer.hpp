#pragma once

#include <nlohmann/json.hpp>

#include "replay/games/session.hpp"

namespace beamcheck {

/// The keys with which every written transcript begins: `format` and `game`.
json::Document transcript_heading(GameKind game);

/// Why a transcript past `json::max_record_bytes` is not written.
std::string too_large_to_read_back();

/// A transcript as a line of output, or why it cannot be one.
tl::expected<std::string, std::string> transcript_line(const json::Document& transcript);

/// Plays a game and writes it down, with full snapshots. Throws std::length_error rather than grow
/// too large to read back.
class TranscriptWriter {
 public:
  explicit TranscriptWriter(const SharedSetup& setup, std::string_view tier = {});

  void play(const Action& action);
  /// For a move that may be malformed, with its JSON.
  void play(const Attempt& move, std::string_view spelling);

  [[nodiscard]] const Session& session() const { return session_; }

  /// The transcript so far, as a line of output.
  [[nodiscard]] std::string line() const;

 private:
  void append(std::string_view more);

  Session session_;
  std::string text_;  ///< Up to the end of the last step.
};

}  // namespace beamcheck
