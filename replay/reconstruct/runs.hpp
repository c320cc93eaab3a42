#pragma once

#include <deque>
#include <string>
#include <vector>

#include "replay/reconstruct/call.hpp"

namespace beamcheck {

/// The calls of one game, in order.
struct LoggedRun {
  std::vector<Call> calls;  ///< The first is the init. If the log has none, it only has the labels.
  std::vector<std::size_t> records;  ///< Of those calls, and of any that only repeat them.
  bool has_init = false;
  bool has_no_player = false;  ///< The server never began it, so its labels may be anyone's work.
  bool is_over = false;
  bool is_interleaved = false;  ///< A run that was passed over for this one moved after all.
  Notes notes;
  CountedNotes skipped;
  std::string problem;

  /// The first problem stands.
  void mark_unreadable(const std::string& cause) {
    if (problem.empty()) problem = cause;
  }

  /// Whether any call could be a move, or the trace of one.
  [[nodiscard]] bool has_moves() const;
  /// Whether the calls that are sure to be steps are more than `max_steps`.
  [[nodiscard]] bool has_too_many_steps() const;
};

/// Sorts a log's calls into runs, in the order in which those start. A call that only repeats an
/// earlier one is left out. What was skipped and belongs to no run is added to the log's notes.
std::deque<LoggedRun> split_into_runs(CallLog& log);

}  // namespace beamcheck
