#include "replay/import/untangle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "replay/import/translate.hpp"

namespace beamcheck {
namespace {

using RunIndex = std::size_t;

/// The runs that no label tells apart, so that their states must.
struct Crowd {
  struct Visits {
    std::vector<RunIndex> waiting;  ///< Those at this state, latest last. Some may have left.
    RunIndex last_visitor = 0;
    bool shared = false;  ///< More than one run has been here.
  };

  std::unordered_map<std::string, Visits> states;
  std::set<RunIndex> playing;
  RunIndex unblamed = 0;           ///< Those playing before this one are already unreadable.
  std::optional<RunIndex> active;  ///< The one that had the latest call.
  bool init_skipped = false;       ///< A game may have begun that no run stands for yet.
};

class Untangler {
 public:
  explicit Untangler(std::span<const Call> calls) {
    for (const Call& call : calls) {
      if (!call.problem.empty() || !call.skipped.empty()) continue;
      by_agent_ = by_agent_ && !call.agent.empty();
      by_game_ = by_game_ && call.game;
    }
  }

  void add(Call call, Notes& log_notes) {
    if (!call.problem.empty() && call.run.empty() && !call.is_init) return tear(call);
    Crowd& crowd = crowds_[crowd_key(call)];
    if (!call.skipped.empty()) {
      if (call.is_init && call.failed) crowd.init_skipped = true;
      const auto owner = call.is_init ? std::nullopt : waiting_at(crowd, call.state);
      const auto run = owner || call.is_init ? owner : crowd.active;
      return run ? runs_[*run].note(call.skipped) : log_notes.add(call.skipped);
    }
    if (call.is_init && !call.run.empty()) crowd = {};
    if (call.is_init) crowd.init_skipped = false;
    const RunIndex index = call.is_init ? start(call) : owner_of(crowd, call);
    if (!call.is_init) play(index, std::move(call));
    settle(crowd, index);
  }

  std::deque<LoggedRun>& runs() { return runs_; }

 private:
  /// A label tells runs apart only if every call has it.
  [[nodiscard]] std::string crowd_key(const Call& call) const {
    return fmt::format("{}\n{}\n{}", call.run, by_agent_ ? call.agent : "",
                       by_game_ && call.game ? name(*call.game) : "");
  }

  RunIndex start(const Call& call) {
    runs_.emplace_back(call);
    return runs_.size() - 1;
  }

  void play(RunIndex index, Call call) {
    LoggedRun& run = runs_[index];
    if (!call.problem.empty()) return run.spoil(call.problem);
    run.withdraw_unanswered(call);
    run.add(std::move(call));
  }

  void settle(Crowd& crowd, RunIndex index) {
    crowd.active = latest_ = index;
    if (runs_[index].is_over()) {
      crowd.playing.erase(index);
    } else {
      crowd.playing.insert(index);
    }
    if (runs_[index].latest_state().empty()) return;
    const auto [found, is_new] = crowd.states.try_emplace(runs_[index].latest_state());
    Crowd::Visits& visits = found->second;
    visits.shared = visits.shared || (!is_new && visits.last_visitor != index);
    visits.last_visitor = index;
    if (visits.waiting.empty() || visits.waiting.back() != index) visits.waiting.push_back(index);
  }

  /// A lost record may have been a move of any run in play, or the init of one that is to come.
  void tear(const Call& call) {
    bool told = latest_ && !runs_[*latest_].problem().empty() && !runs_[*latest_].is_over();
    for (; untorn_ < runs_.size(); ++untorn_) {
      if (runs_[untorn_].is_over()) continue;
      told = told || runs_[untorn_].problem().empty();
      runs_[untorn_].spoil(call.problem);
    }
    if (!told) orphan_ = latest_ = start(call);
    tear_ = call.problem;
  }

  RunIndex start_without_init(Crowd& crowd, const Call& call) {
    crowd.init_skipped = false;
    const RunIndex index = orphan_ ? *std::exchange(orphan_, std::nullopt) : start(call);
    runs_[index].spoil(tear_);
    runs_[index].note("its init is not in the log, so it was replayed from the start of a game");
    return index;
  }

  RunIndex owner_of(Crowd& crowd, const Call& call) {
    if (!crowd.active) return start_without_init(crowd, call);
    if (call.state.empty()) return owner_of_stateless(crowd, call);
    if (!call.run.empty()) {
      const LoggedRun& run = runs_[*crowd.active];
      const bool goes_on =
          !crowd.init_skipped || call.state == run.latest_state() || run.is_retry(call);
      return goes_on ? *crowd.active : start_without_init(crowd, call);
    }
    if (const auto waiting = waiting_at(crowd, call.state)) return choose(crowd, *waiting, call);
    return owner_of_stray(crowd, call);
  }

  /// Only order tells whose such a call is, so the games must have been played one at a time.
  RunIndex owner_of_stateless(Crowd& crowd, const Call& call) {
    const RunIndex active = *crowd.active;
    LoggedRun& run = runs_[active];
    const bool follows_tear = call.run.empty() && active < untorn_;
    if (run.is_over() && (follows_tear || crowd.init_skipped))
      return start_without_init(crowd, call);
    auto rival = crowd.playing.rbegin();
    if (rival != crowd.playing.rend() && *rival == active) ++rival;
    const bool has_rival = rival != crowd.playing.rend();
    if (crowd.init_skipped || (has_rival && !seems_abandoned(runs_[*rival], run))) {
      spoil_playing(crowd, ambiguity(call));
      run.spoil(ambiguity(call));
    } else if (has_rival) {
      run.note("an earlier unfinished run was taken to be abandoned");
    }
    return active;
  }

  /// A run that never moved may be waiting its turn, and a call after the later one's end may be
  /// its own.
  static bool seems_abandoned(const LoggedRun& earlier, const LoggedRun& later) {
    const bool had_its_turn = earlier.calls().size() > 1 || !earlier.problem().empty();
    return had_its_turn && !later.is_over() &&
           earlier.calls().back().line <= later.calls().front().line;
  }

  void spoil_playing(Crowd& crowd, const std::string& problem) {
    for (auto run = crowd.playing.lower_bound(crowd.unblamed); run != crowd.playing.end(); ++run) {
      runs_[*run].spoil(problem);
    }
    crowd.unblamed = runs_.size();
  }

  std::optional<RunIndex> waiting_at(Crowd& crowd, const std::string& state) {
    const auto found = crowd.states.find(state);
    if (found == crowd.states.end()) return std::nullopt;
    std::vector<RunIndex>& waiting = found->second.waiting;
    while (!waiting.empty() && runs_[waiting.back()].latest_state() != state) waiting.pop_back();
    return waiting.empty() ? std::nullopt : std::optional(waiting.back());
  }

  /// Of runs at the same state, the latest is taken and the others are presumed abandoned. If one
  /// of those moves after all, the choice was a guess.
  RunIndex choose(Crowd& crowd, RunIndex chosen, const Call& call) {
    crowd.states[call.state].waiting.pop_back();
    if (const auto rival = waiting_at(crowd, call.state); rival && rival != chosen) {
      passed_over_for_[*rival].push_back(chosen);
      runs_[chosen].note("an earlier run at the same state was taken to be abandoned");
    }
    if (const auto guessed = passed_over_for_.extract(chosen)) {
      runs_[chosen].spoil(ambiguity(call));
      for (const RunIndex other : guessed.mapped()) runs_[other].spoil(ambiguity(call));
    }
    return chosen;
  }

  /// Whose is a call with a state that is nobody's latest?
  RunIndex owner_of_stray(Crowd& crowd, const Call& call) {
    const auto seen = crowd.states.find(call.state);
    const Crowd::Visits* const visits = seen == crowd.states.end() ? nullptr : &seen->second;
    const RunIndex active = *crowd.active;
    if (runs_[active].is_retry(call)) return active;
    if (visits && runs_[visits->last_visitor].is_retry(call)) return visits->last_visitor;
    if (crowd.init_skipped) return start_without_init(crowd, call);
    if (tear_.empty()) {
      if (visits && !visits->shared) return visits->last_visitor;
      if (crowd.playing.size() == 1) return *crowd.playing.begin();
      if (runs_.size() == 1) return active;
    }
    const std::string problem = tear_.empty() ? ambiguity(call) : tear_;
    spoil_playing(crowd, problem);
    if (!tear_.empty() && runs_[active].is_over()) return start_without_init(crowd, call);
    const RunIndex owner = crowd.playing.empty() ? active : *crowd.playing.rbegin();
    runs_[owner].spoil(problem);
    return owner;
  }

  static std::string ambiguity(const Call& call) {
    return fmt::format(
        R"(line {}: the call's state does not tell which game it belongs to; log a "run" with each call)",
        call.line);
  }

  bool by_agent_ = true;
  bool by_game_ = true;
  std::deque<LoggedRun> runs_;
  std::unordered_map<std::string, Crowd> crowds_;
  std::unordered_map<RunIndex, std::vector<RunIndex>> passed_over_for_;
  std::optional<RunIndex> latest_;  ///< The run that had the latest call.
  std::string tear_;                ///< The latest lost record's problem.
  RunIndex untorn_ = 0;             ///< The first run that started after it.
  std::optional<RunIndex> orphan_;  ///< Stands for a lost record that fell in no run.
};

}  // namespace

void untangle(CallLog log, const ImportOptions& options, Importer::Entries& out) {
  Untangler untangler(log.calls);
  for (Call& call : log.calls) untangler.add(std::move(call), log.notes);
  log.calls = std::vector<Call>();
  std::deque<LoggedRun>& runs = untangler.runs();
  if (runs.empty()) runs.emplace_back(Call{});
  const bool has_moves =
      std::ranges::any_of(runs, [](const LoggedRun& run) { return run.calls().size() > 1; });
  json::Parser parser;
  for (; !runs.empty(); runs.pop_front()) {
    LoggedRun& run = runs.front();
    run.spoil(log.problem);
    if (!has_moves) {
      run.spoil(fmt::format("line {}: the log has no moves: no call with an action succeeded",
                            run.calls().front().line));
    }
    for (const std::string& note : log.notes.list()) run.note(note);
    out.push_back(translate(run, log.format, options, parser));
  }
}

}  // namespace beamcheck
