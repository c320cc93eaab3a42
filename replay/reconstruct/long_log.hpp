#pragma once

#include <absl/container/flat_hash_map.h>

#include <set>
#include <vector>

#include "replay/reconstruct/reconstruct.hpp"
#include "replay/reconstruct/runs.hpp"

namespace beamcheck {

/// Reconstructs a log of calls that comes a stretch at a time. Each stretch starts with the records
/// that the one before still needed.
class LongLog {
 public:
  /// Counts of a stretch's records.
  struct Marks {
    std::size_t size = 0;
    std::size_t first_new = 0;
    std::size_t first_recent = 0;  ///< A run with a call from here on may yet get more.
  };

  LongLog(const ReadOptions& options, TranscriptSink sink)
      : options_(options), sink_(std::move(sink)) {}

  /// Gives the runs that later calls have no reason to change. Tells which records are needed
  /// still.
  std::vector<bool> give_finished_runs(CallLog log, const Marks& marks);
  /// Gives all the runs of the last stretch.
  void finish(CallLog log);

 private:
  /// A run that passed `max_steps`. Its further calls are passed over.
  struct Refused {
    json::Document run;
    std::uint64_t state = 0;
  };

  std::deque<LoggedRun> split(CallLog& log);
  bool is_of_refused_run(const Call& call);
  void recall_label(LoggedRun& run);
  void give(LoggedRun& run, const CallLog& log);

  const ReadOptions& options_;
  TranscriptSink sink_;
  Notes notes_;  ///< Of calls that were skipped, and are gone.
  std::vector<Refused> refused_;
  std::set<json::Document> agents_;
  /// By the hash of the label of each run that was given. Null if it had no player.
  absl::flat_hash_map<std::size_t, const json::Document*> player_of_label_;
  bool gave_any_ = false;
};

}  // namespace beamcheck
