#include "replay/reconstruct/long_log.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace beamcheck {
namespace {

/// Whether it was played to the end, and no call of it can be missing or out of its place.
bool is_whole(const LoggedRun& run) {
  if (!run.has_init || !run.is_over || !run.problem.empty()) return false;
  std::uint64_t state = 0;
  return std::ranges::all_of(run.calls, [&](const Call& call) {
    const bool follows = call.state == 0 || call.state == state;
    if (call.reply && call.reply->state) state = call.reply->state_digest;
    return follows;
  });
}

std::size_t hash_of_label(const LoggedRun& run) {
  return std::hash<json::Document>()(run.calls.front().run);
}

}  // namespace

std::vector<bool> LongLog::give_finished_runs(CallLog log, const Marks& marks) {
  std::vector<bool> is_needed(marks.size, log.must_stay_whole);
  if (log.must_stay_whole) return is_needed;
  std::erase_if(log.calls, [&](const Call& call) { return is_of_refused_run(call); });
  Notes of_dropped_calls;
  for (const Call& call : log.calls) {
    is_needed[call.record] = call.skipped.empty() || call.failed;
    if (!is_needed[call.record]) of_dropped_calls.add(call.skipped);
  }

  bool is_waiting = false;  // For a run that may soon end, so that verdicts keep their order.
  for (LoggedRun& run : split(log)) {
    const bool is_recent =
        !run.records.empty() && std::ranges::max(run.records) >= marks.first_recent;
    if (run.has_too_many_steps()) {
      const Call& last = run.calls.back();
      const bool gave_state = last.reply && last.reply->state;
      refused_.push_back(
          {run.calls.front().run, gave_state ? last.reply->state_digest : last.state});
      run.mark_unreadable(fmt::format("line {}: {}", run.calls.front().line, too_many_steps()));
    } else if (is_recent || is_waiting || !is_whole(run)) {
      is_waiting = is_waiting || (is_recent && run.records.front() >= marks.first_new);
      continue;
    }
    for (const std::size_t record : run.records) is_needed[record] = false;
    give(run, log);
  }
  notes_.add(of_dropped_calls);
  return is_needed;
}

void LongLog::finish(CallLog log) {
  std::erase_if(log.calls, [&](const Call& call) { return is_of_refused_run(call); });
  if (!gave_any_) {
    log.notes.add(notes_);
    return reconstruct(std::move(log), options_, sink_);
  }
  for (LoggedRun& run : split(log)) give(run, log);
}

std::deque<LoggedRun> LongLog::split(CallLog& log) {
  log.is_extract = gave_any_;
  log.notes.add(notes_);
  return split_into_runs(log);
}

bool LongLog::is_of_refused_run(const Call& call) {
  const auto found = std::ranges::find_if(refused_, [&](const Refused& refused) {
    const bool continues = !call.run.is_null() || call.state == 0 || call.state == refused.state;
    return call.run == refused.run && continues && call.problem.empty();
  });
  if (found == refused_.end()) return false;
  if (call.kind == Call::Kind::init) {
    if (!call.run.is_null() || found->state == 0) refused_.erase(found);
    return false;
  }
  if (call.reply && call.reply->state) found->state = call.reply->state_digest;
  return true;
}

/// A late call with the label of a run that was already reported counts against that run's player.
void LongLog::recall_label(LoggedRun& run) {
  Call& first = run.calls.front();
  const auto [known, is_new] = player_of_label_.try_emplace(hash_of_label(run));
  if (is_new && !run.has_no_player) known->second = &*agents_.insert(first.agent).first;
  if (is_new || run.has_init) return;
  run.mark_unreadable(
      fmt::format("line {}: this call is for a run that ended long before", first.line));
  if (!run.has_no_player || known->second == nullptr) return;
  run.has_no_player = false;
  first.agent = *known->second;
}

void LongLog::give(LoggedRun& run, const CallLog& log) {
  if (!run.calls.front().run.is_null()) recall_label(run);
  gave_any_ = true;
  Transcript transcript = transcript_of(run, log, options_);
  sink_(transcript);
}

}  // namespace beamcheck
