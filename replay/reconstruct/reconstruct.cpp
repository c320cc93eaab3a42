#include "replay/reconstruct/reconstruct.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/reconstruct/chat_calls.hpp"
#include "replay/reconstruct/closings.hpp"
#include "replay/reconstruct/prose.hpp"
#include "replay/reconstruct/run_setup.hpp"
#include "replay/reconstruct/runs.hpp"
#include "replay/reconstruct/steps.hpp"

namespace beamcheck {
namespace {

void note_options(const LoggedRun& run, const Dialect& dialect, Notes& notes) {
  for (const std::string& field : dialect.ignored) {
    notes.add(fmt::format(R"("{}" was not checked, because of {})", field,
                          dialect.option("ignore", field)));
  }
  for (const auto& pointer : dialect.pointers) {
    const auto has = [&](const Call& call) { return call.reply && (*call.reply)[pointer.first]; };
    if (std::ranges::any_of(run.calls, has)) continue;
    notes.add(fmt::format("{} found nothing in any reply", dialect.option("field", pointer.first)));
  }
}

/// Gives each call what the assistant last said before it, unless an earlier call came between.
void add_words(const Conversation& conversation, CallLog& log, json::Store& store) {
  const Event* next = conversation.events().data();
  for (Call& call : log.calls) {
    for (; call.event != nullptr && next <= call.event; ++next) {
      if (next->kind != Event::Kind::assistant_text) continue;
      std::string words = without_reasoning(whole_text(next->content));
      if (!std::ranges::all_of(words, absl::ascii_isspace))
        call.words = store.keep(std::move(words));
    }
  }
}

void mark_unranked(Transcript& transcript) {
  const json::Document named = std::exchange(transcript.agent, {});
  transcript.is_ranked = false;
  transcript.notes.add(fmt::format(
      "no init in the server's log began it, so it is ranked for nobody{}",
      named.is_string() ? ", though its state names " + in_quotes(named.get<std::string>()) : ""));
}

void read_play(LoggedRun& run, const json::Node& record, const ReadOptions& options,
               Transcript& transcript) try {
  if (options.dialect.running_score) transcript.score_rule = ScoreRule::running;
  const std::vector<Finding> findings = find_setup(run, record, options, transcript);
  find_steps(run, findings, options.dialect, transcript);
  note_options(run, options.dialect, transcript.notes);
} catch (const ReadError& error) {
  transcript.problem = error.describe(transcript.line);
}

Transcript transcript_of(LoggedRun& run, const json::Node& record, const ReadOptions& options) {
  Transcript transcript;
  transcript.line = run.calls.front().line;
  transcript.id = run.calls.front().run;
  transcript.agent = run.calls.front().agent;
  transcript.notes = run.notes;
  transcript.problem = run.problem;
  if (run.has_no_player) mark_unranked(transcript);
  if (transcript.problem.empty()) read_play(run, record, options, transcript);
  if (!transcript.problem.empty()) transcript.seen_game = game_shown(run);
  return transcript;
}

void note_truncation(LoggedRun& run, const Conversation& conversation) {
  const std::size_t line = conversation.events().back().line;
  const std::string cut = fmt::format("line {}: the rest of the conversation was not read", line);
  if (run.has_too_many_steps())
    run.mark_unreadable(fmt::format("line {}: {}", run.calls[max_steps].line, too_many_steps()));
  if (!run.is_over) run.mark_unreadable(cut + ", since another run has " + too_many_steps());
  run.notes.add(cut);
}

LoggedRun run_without_calls(std::size_t line) {
  LoggedRun run;
  run.calls.emplace_back().line = line;
  return run;
}

}  // namespace

Transcript transcript_of(LoggedRun& run, const CallLog& log, const ReadOptions& options) {
  run.mark_unreadable(log.problem);
  run.notes.add(log.notes);
  return transcript_of(run, json::Node(), options);
}

void reconstruct(CallLog log, const ReadOptions& options, const TranscriptSink& sink) {
  std::deque<LoggedRun> runs = split_into_runs(log);
  if (runs.empty()) runs.push_back(run_without_calls(1));
  const bool has_moves = std::ranges::any_of(runs, &LoggedRun::has_moves);
  for (; !runs.empty(); runs.pop_front()) {
    LoggedRun& run = runs.front();
    const bool is_gameless = !has_moves && run.problem.empty() && log.problem.empty();
    if (is_gameless) run.problem = "no call with an action succeeded";
    Transcript transcript = transcript_of(run, log, options);
    transcript.holds_no_game = is_gameless;
    sink(transcript);
  }
}

bool StepLimit::is_passed_by(Conversation& conversation, const ReadOptions& options,
                             json::Store& store) {
  if (conversation.count_of_calls_or_texts() < next_look_) return false;
  next_look_ *= 2;
  const std::size_t mark = store.mark();
  CallLog log = calls_in(conversation, options, store);
  conversation.is_cut = std::ranges::any_of(split_into_runs(log), &LoggedRun::has_too_many_steps);
  store.release(mark);
  return conversation.is_cut;
}

void reconstruct(const Conversation& conversation, const ReadOptions& options, json::Store& store,
                 const TranscriptSink& sink) {
  CallLog log = calls_in(conversation, options, store);
  if (options.keeps_words) add_words(conversation, log, store);
  std::deque<LoggedRun> runs = split_into_runs(log);
  const bool has_moves = std::ranges::any_of(runs, &LoggedRun::has_moves);
  // What cannot be read is one problem, however many games it held.
  if (!has_moves || !log.problem.empty()) runs = {run_without_calls(1)};
  runs.front().calls.front().line = conversation.line;
  Closings closings(conversation, runs);
  for (; !runs.empty(); runs.pop_front()) {
    LoggedRun& run = runs.front();
    Call& labels = run.calls.front();
    labels.run = conversation.id;
    if (!conversation.agent.is_null()) labels.agent = conversation.agent;
    if (labels.agent.is_null() && !conversation.last_model().empty())
      labels.agent = conversation.last_model();
    run.mark_unreadable(log.problem);
    run.notes.add(log.notes);
    if (conversation.is_cut) note_truncation(run, conversation);
    const bool is_gameless = !has_moves && run.problem.empty();
    if (is_gameless) run.problem = "no tool call and no assistant message holds an action";
    Transcript transcript = transcript_of(run, conversation.record, options);
    transcript.epoch = conversation.epoch;
    transcript.holds_no_game = is_gameless;
    if (transcript.problem.empty() && transcript.steps.empty() && run.has_moves() &&
        !has_fault(transcript)) {
      transcript.problem =
          fmt::format("line {}: it has no moves: every call that held one failed", transcript.line);
    }
    closings.add_to(transcript);
    sink(transcript);
  }
}

}  // namespace beamcheck
