#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "replay/reconstruct/conversation.hpp"
#include "replay/reconstruct/runs.hpp"
#include "replay/transcript/transcript.hpp"

namespace beamcheck {

/// Finds what the assistant said at the end of each run of one conversation. A run gets nothing
/// where it is in doubt which game is meant, or whether the log shows how that game ended.
class Closings {
 public:
  Closings(const Conversation& conversation, const std::deque<LoggedRun>& runs);

  /// Takes the runs in order, each with its finished transcript.
  void add_to(Transcript& transcript);

 private:
  /// The part of the conversation in which one run was played.
  struct RunEnding {
    const Event* first = nullptr;  ///< Null if it has no moves.
    Closing closing = {};
    /// How many of its last moves had no reply. None if the log may not show how it ended.
    std::optional<std::size_t> unanswered = {};
  };

  void remember(const Transcript& transcript);

  std::vector<RunEnding> endings_;
  std::size_t next_ = 0;
  std::vector<Tally> earlier_;
  bool is_all_known_ = true;  ///< If not, later words may be of a game whose result is unknown.
};

}  // namespace beamcheck
