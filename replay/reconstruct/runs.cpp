#include "replay/reconstruct/runs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "replay/games/reply_rules.hpp"
#include "replay/reconstruct/find_replies.hpp"
#include "replay/transcript/transcript.hpp"

namespace beamcheck {
namespace {

using RunIndex = std::size_t;
using Kind = Call::Kind;

/// A call without a state is tried on only so many unfinished runs, the latest first.
constexpr std::size_t max_candidates = 64;

/// Equal for a call and its repeat.
std::uint64_t fingerprint(const Call& call) {
  return 3 * call.state + 5 * (call.move ? call.move->digest() : 0) +
         (call.reply ? call.reply->digest() : 0);
}

/// Where a run stands, as far as its replies tell without the engine.
class RunProgress {
 public:
  std::uint64_t latest_state = 0;  ///< 0 if the log does not tell.
  std::optional<GameKind> game;
  bool is_over = false;
  bool awaits_reply = false;  ///< Since its latest state, it has made a call that had no reply.
  bool is_tentative = false;  ///< Its start may only be an old reply, shown again.
  bool has_strayed = false;   ///< Its latest board followed no run's, so the next may not.

  void see(const Call& call, std::size_t index) {
    if (!game) game = call.likely_game();
    if (!call.reply) {
      awaits_reply = true;
      if (latest_state == 0) latest_state = call.state;
      return;
    }
    if (!call.is_shown_again || index == 0) {
      is_over =
          call.reply->flag("gameOver").value_or(is_over) && call.reply->text("phase") != "playing";
    }
    if (call.reply->refused && !call.reply->state) {
      if (call.state != 0 && (latest_state == 0 || awaits_reply)) latest_state = call.state;
      return;
    }
    const bool is_old = !states_.insert(call.reply->state_digest).second && call.reply->state;
    if (call.kind == Kind::look && (is_old || call.may_be_other)) return;
    if (call.kind != Kind::look || call.reply->state) latest_state = call.reply->state_digest;
    latest_reply_ = index;
    awaits_reply = false;
  }

  [[nodiscard]] const Reply* latest_reply(const LoggedRun& run) const {
    return latest_reply_ ? &*run.calls[*latest_reply_].reply : nullptr;
  }

  [[nodiscard]] bool has_given(std::uint64_t state) const { return states_.contains(state); }

  /// Whether the run has had this very call and reply. The index is built lazily.
  bool has_had(const Call& call, const LoggedRun& run) {
    if (!call.move || !call.reply) return false;
    for (; indexed_ < run.calls.size(); ++indexed_) calls_.insert(fingerprint(run.calls[indexed_]));
    return calls_.contains(fingerprint(call));
  }

 private:
  std::optional<std::size_t> latest_reply_;
  std::unordered_set<std::uint64_t> states_;
  std::unordered_set<std::uint64_t> calls_;
  std::size_t indexed_ = 0;
};

/// Runs that no label tells apart, so that their states must.
struct UnlabelledRuns {
  struct Visits {
    std::vector<RunIndex> waiting;  ///< Those at this state, latest last. Some may have left.
    RunIndex last_visitor = 0;
    bool shared = false;  ///< More than one run has been here.
  };

  std::unordered_map<std::uint64_t, Visits> states;
  std::set<RunIndex> playing;
  std::vector<RunIndex> all;
  std::vector<RunIndex> old_starts;  ///< Runs whose start may only be an old reply, shown again.
  RunIndex first_readable = 0;       ///< Those playing before this one are already unreadable.
  std::optional<RunIndex> active;    ///< The one that had the latest call.
  bool init_skipped = false;         ///< A game may have begun that no run stands for yet.

  /// The latest unfinished run other than the active one.
  [[nodiscard]] std::optional<RunIndex> rival() const {
    auto latest = playing.rbegin();
    if (latest != playing.rend() && *latest == active) ++latest;
    return latest == playing.rend() ? std::nullopt : std::optional(*latest);
  }
};

/// beamcheck's own server names the run inside each state.
Follows by_run_in_state(const Reply* before, const Reply& after) {
  const auto run_of = [](const Reply* reply) {
    return reply != nullptr && reply->state ? member(*reply->state, "run") : std::nullopt;
  };
  const auto one = run_of(before);
  const auto other = run_of(&after);
  if (!one || !other) return Follows::perhaps;
  return json::digest(*one) == json::digest(*other) ? Follows::yes : Follows::no;
}

class RunSplitter {
 public:
  explicit RunSplitter(CallLog& log) : log_(log) {
    for (const Call& call : log.calls) {
      if (!call.problem.empty() || !call.skipped.empty() || !call.rejected.empty()) continue;
      by_agent_ = by_agent_ && !call.agent.is_null();
      by_game_ = by_game_ && call.game;
    }
  }

  std::deque<LoggedRun> split() {
    for (Call& call : std::span(log_.calls).subspan(skip_moves_before_any_game())) {
      add(std::move(call));
      if (Shown* const shown = std::exchange(last_shown_, nullptr)) shown->run = latest_;
    }
    log_.calls = std::vector<Call>();
    std::vector<bool> is_dropped(runs_.size());
    for (const auto& [labels, group] : groups_) find_repeated_runs(group, is_dropped);
    std::deque<LoggedRun> kept;
    for (RunIndex i = 0; i < runs_.size(); ++i) {
      runs_[i].is_over = progress_[i].is_over;
      if (!is_dropped[i]) kept.push_back(std::move(runs_[i]));
    }
    return kept;
  }

 private:
  using Group = UnlabelledRuns;

  struct Shown {
    Reply reply;
    std::optional<RunIndex> run = {};
  };

  /// An agent may try a move, be told that there is no game yet, and then start one. Gives how many
  /// such moves the log begins with.
  std::size_t skip_moves_before_any_game() {
    const auto came_to_nothing = [](const Call& call) {
      return call.kind == Kind::move && call.failed && !call.reply && call.problem.empty();
    };
    const auto next = std::ranges::find_if_not(log_.calls, came_to_nothing);
    const bool starts = next != log_.calls.end() && next->kind == Kind::init && next->reply;
    if (!log_.is_chat || !starts || next == log_.calls.begin()) return 0;
    const auto count = static_cast<std::size_t>(next - log_.calls.begin());
    log_.notes.add(fmt::format("moves that failed before any game began were skipped: {}", count));
    return count;
  }

  void add(Call call) {
    if (!call.problem.empty() && call.run.is_null() && call.kind != Kind::init)
      return add_unreadable(call);
    Group& group = groups_[labels_of(call)];
    if (!call.skipped.empty() || (!call.rejected.empty() && !call.move)) return skip(group, call);
    if (log_.is_chat && call.reply && is_old_look(group, call)) return;
    if (call.kind == Kind::init) {
      const bool may_not_have_run = call.origin == Call::Origin::program && !call.reply;
      return start(group, std::move(call), may_not_have_run);
    }
    if (shows_a_start(group, call)) return start(group, std::move(call), true);
    if (!group.active && (call.may_be_other || !call.rejected.empty())) return skip(group, call);
    const RunIndex index = owner_of(group, call);
    // An old reply does not make its game the one in play.
    const bool takes_over = !call.is_shown_again || !group.active;
    play(index, std::move(call));
    see(group, index);
    if (!takes_over) return;
    group.active = latest_ = index;
    if (runs_[index].calls.back().was_accepted()) forget_old_starts(group);
  }

  /// Play went on elsewhere, so the starts that were shown again began no game.
  void forget_old_starts(Group& group) {
    for (const RunIndex index : std::exchange(group.old_starts, {})) {
      if (index != group.active) group.playing.erase(index);
    }
  }

  /// Records a call's reply, and finds where it was shown before, if it was. A reply with no state
  /// is costly to index, so that waits until a look needs it.
  const Shown* record_reply(const Call& call) {
    if (!call.reply->state) {
      if (call.kind != Kind::look) {
        last_shown_ = &undigested_.emplace_back(Shown{*call.reply});
        return nullptr;
      }
      for (Shown& shown : std::exchange(undigested_, {}))
        first_shown_.try_emplace(key_of_reply(shown.reply), std::move(shown));
    }
    const auto [first, is_new] =
        first_shown_.try_emplace(key_of_reply(*call.reply), Shown{*call.reply});
    last_shown_ = is_new ? &first->second : nullptr;
    return is_new ? nullptr : &first->second;
  }

  /// Whether a look only shows an old reply of another game. Games that were dealt the same start
  /// may well repeat each other's replies, so for those the look is only marked.
  bool is_old_look(const Group& group, Call& call) {
    const Shown* const first = record_reply(call);
    call.is_shown_again =
        first != nullptr && call.kind == Kind::look && show_the_same(*call.reply, first->reply);
    if (!call.is_shown_again || !group.active || !first->run || !call.reply->state) return false;
    const RunIndex shown_in = *first->run;
    return shown_in != group.active && start_of(shown_in) != start_of(*group.active) &&
           !is_fresh(*call.reply);
  }

  [[nodiscard]] std::uint64_t start_of(RunIndex index) const {
    const std::optional<Reply>& init = runs_[index].calls[0].reply;
    return init ? init->state_digest : 0;
  }

  /// A label tells runs apart only if every call has it. The server takes a move's agent from its
  /// state, so there a run stays with whoever began it.
  [[nodiscard]] std::string labels_of(const Call& call) const {
    if (log_.is_chat) return {};
    const auto text = [](const json::Document& label) {
      return label.is_string() ? '"' + label.get<std::string>() : json::write(label);
    };
    const bool by_agent = by_agent_ && !(log_.is_server_log && !call.run.is_null());
    return fmt::format("{}\n{}\n{}", text(call.run), by_agent ? text(call.agent) : "",
                       by_game_ && call.game ? name(*call.game) : "");
  }

  /// The note goes to the run that a move was meant for; that of an init, to every run.
  void skip(Group& group, const Call& call) {
    const std::string& note = call.skipped.empty() ? call.rejected : call.skipped;
    if (note.empty()) return;
    if (call.kind == Kind::init) {
      group.init_skipped = group.init_skipped || (call.failed && !log_.is_server_log);
      return log_.notes.add(note);
    }
    const auto waiting = waiting_at(group, call.state);
    const auto owner = waiting ? waiting : group.active;
    if (!owner) return log_.notes.add(note);
    runs_[*owner].notes.add(note);
    runs_[*owner].records.push_back(call.record);
  }

  /// Whether a reply that answers no request is a fresh start, and not a look at the game in play.
  [[nodiscard]] bool shows_a_start(const Group& group, const Call& call) const {
    if (call.move || call.kind == Kind::move || !call.reply || !is_fresh(*call.reply)) return false;
    if (!group.active) return !call.reply->refused;
    const Reply* const latest = progress_[*group.active].latest_reply(runs_[*group.active]);
    if (call.reply->flag("ok") || latest == nullptr) return !call.reply->flag("ok");
    if (call.reply->state && latest->state) return call.reply->state_digest != latest->state_digest;
    return !is_fresh(*latest) || progress_[*group.active].awaits_reply;
  }

  RunIndex new_run(const Call& first) {
    LoggedRun& run = runs_.emplace_back();
    progress_.emplace_back().game = first.likely_game();
    run.problem = first.problem;
    Call& labels = run.calls.emplace_back();
    labels.kind = Kind::init;
    labels.line = first.line;
    labels.run = first.run;
    labels.agent = first.agent;
    labels.game = first.game;
    return runs_.size() - 1;
  }

  void start(Group& group, Call call, bool is_tentative) {
    group.init_skipped = false;
    // An init whose reply went to a file is answered by the look that shows it.
    const bool is_awaited = is_tentative && call.reply && !group.all.empty() &&
                            runs_[group.all.back()].calls.size() == 1 &&
                            !runs_[group.all.back()].calls[0].reply;
    const RunIndex index = is_awaited ? group.all.back() : new_run(call);
    if (!is_awaited) group.all.push_back(index);
    const bool is_new =
        call.reply && call.reply->state && !group.states.contains(call.reply->state_digest);
    const bool takes_over =
        !is_tentative || is_new || !group.active || index == group.active ||
        (progress_[*group.active].is_over && (!call.is_shown_again || is_awaited));
    if (takes_over) forget_old_starts(group);
    if (!takes_over && call.is_shown_again) group.old_starts.push_back(index);
    runs_[index].has_init = true;
    runs_[index].records.push_back(call.record);
    runs_[index].calls[0] = std::move(call);
    progress_[index].see(runs_[index].calls[0], 0);
    progress_[index].is_tentative = is_tentative && !is_awaited;
    // A state that is only shown again must not make a rewind to it look like a new game.
    if (takes_over) see(group, index);
    if (takes_over) group.active = latest_ = index;
    group.playing.insert(index);
  }

  RunIndex start_without_init(Group& group, const Call& call) {
    group.init_skipped = false;
    const bool init_may_be_lost = orphan_.has_value();
    const RunIndex index = orphan_ ? *std::exchange(orphan_, std::nullopt) : new_run(call);
    group.all.push_back(index);
    runs_[index].mark_unreadable(loss_);
    runs_[index].has_no_player = log_.is_server_log && !init_may_be_lost;
    if (!log_.is_chat) {
      runs_[index].notes.add(
          "its init is not in the log, so it was replayed from the start of a game");
    }
    return index;
  }

  void play(RunIndex index, Call call) {
    LoggedRun& run = runs_[index];
    run.records.push_back(call.record);
    if (!call.problem.empty()) return run.mark_unreadable(call.problem);
    if (is_repeat(index, call)) {
      return run.skipped.add("retry", fmt::format("line {}: a retry was skipped", call.line));
    }
    if (run.calls[0].agent.is_null() && !log_.is_server_log) run.calls[0].agent = call.agent;
    progress_[index].see(call, run.calls.size());
    run.calls.push_back(std::move(call));
  }

  /// The same call with the same reply is no new move if its state is stale, or if it was accepted
  /// in a game that never returns to a state. The engine decides the other cases.
  bool is_repeat(RunIndex index, const Call& call) {
    RunProgress& progress = progress_[index];
    if (!call.reply) return false;
    const bool is_stale = call.state != 0 && call.state != progress.latest_state;
    const bool is_old = call.state == 0 && call.was_accepted() && progress.game &&
                        !reply_rules(*progress.game).states_recur() &&
                        (call.reply->state ? progress.has_given(call.reply->state_digest)
                                           : call.reply->number("edits").has_value());
    return (is_stale || is_old) && progress.has_had(call, runs_[index]);
  }

  void see(Group& group, RunIndex index) {
    const RunProgress& progress = progress_[index];
    progress.is_over ? void(group.playing.erase(index)) : void(group.playing.insert(index));
    if (progress.latest_state == 0) return;
    const auto [found, is_new] = group.states.try_emplace(progress.latest_state);
    Group::Visits& visits = found->second;
    visits.shared = visits.shared || (!is_new && visits.last_visitor != index);
    visits.last_visitor = index;
    if (visits.waiting.empty() || visits.waiting.back() != index) visits.waiting.push_back(index);
  }

  /// The latest run that is still at `state`.
  std::optional<RunIndex> waiting_at(Group& group, std::uint64_t state) {
    const auto found = group.states.find(state);
    if (found == group.states.end()) return std::nullopt;
    std::vector<RunIndex>& waiting = found->second.waiting;
    while (!waiting.empty() && progress_[waiting.back()].latest_state != state) waiting.pop_back();
    return waiting.empty() ? std::nullopt : std::optional(waiting.back());
  }

  /// A lost record may have been a move of any run in play, or the init of one that is to come.
  void add_unreadable(const Call& call) {
    bool is_told = latest_ && !runs_[*latest_].problem.empty() && !progress_[*latest_].is_over;
    for (; first_after_loss_ < runs_.size(); ++first_after_loss_) {
      if (progress_[first_after_loss_].is_over) continue;
      is_told = is_told || runs_[first_after_loss_].problem.empty();
      runs_[first_after_loss_].mark_unreadable(call.problem);
    }
    if (!is_told) orphan_ = latest_ = new_run(call);
    loss_ = call.problem;
  }

  void mark_playing_unreadable(Group& group, const std::string& problem) {
    for (auto run = group.playing.lower_bound(group.first_readable); run != group.playing.end();
         ++run) {
      runs_[*run].mark_unreadable(problem);
    }
    group.first_readable = runs_.size();
  }

  RunIndex owner_of(Group& group, Call& call) {
    if (!group.active) return start_without_init(group, call);
    if (call.is_shown_again) return owner_of_old_reply(group, call);
    if (call.state == 0) return owner_of_stateless(group, call);
    const RunIndex active = *group.active;
    const auto waiting = waiting_at(group, call.state);
    if (!waiting && group.init_skipped && progress_[active].is_over)
      return start_without_init(group, call);
    if (!call.run.is_null()) {
      if (waiting || !group.init_skipped || is_repeat(active, call))
        return waiting.value_or(active);
      return start_without_init(group, call);
    }
    return waiting ? choose_among_waiting(group, *waiting, call) : owner_of_stale(group, call);
  }

  /// Finds the run of a reply that was shown before. It is the active run if it fits there.
  RunIndex owner_of_old_reply(const Group& group, const Call& call) const {
    const RunIndex active = *group.active;
    const bool may_be_new = progress_[active].awaits_reply ||
                            (call.reply->state && follows(active, call) != Follows::no);
    return may_be_new ? active : first_shown_.at(key_of_reply(*call.reply)).run.value_or(active);
  }

  static std::uint64_t key_of_reply(const Reply& reply) {
    return reply.state ? reply.state_digest : reply.digest();
  }

  /// Of runs at the same state, the latest is taken and the others are presumed abandoned.
  RunIndex choose_among_waiting(Group& group, RunIndex chosen, const Call& call) {
    group.states[call.state].waiting.pop_back();
    const auto rival = waiting_at(group, call.state);
    if (log_.is_chat) return chosen;  // One player made every run, so a wrong guess is harmless.
    if (rival && rival != chosen) {
      passed_over_for_[*rival].push_back(chosen);
      runs_[chosen].notes.add("an earlier run at the same state was taken to be abandoned");
    }
    return check_guesses(chosen, call);
  }

  /// If a run that was presumed abandoned moves after all, the earlier choices were guesses.
  RunIndex check_guesses(RunIndex mover, const Call& call) {
    auto guessed = passed_over_for_.extract(mover);
    if (!guessed) return mover;
    guessed.mapped().push_back(mover);
    for (const RunIndex index : guessed.mapped()) {
      runs_[index].is_interleaved = true;
      if (!log_.is_chat) runs_[index].mark_unreadable(ambiguity(call));
    }
    return mover;
  }

  [[nodiscard]] Follows follows(RunIndex index, const Call& call) const {
    const RunProgress& progress = progress_[index];
    const auto game = call.likely_game();
    const bool shows_game = call.game || (call.reply && call.reply->game());
    if (shows_game && progress.game && game != progress.game) return Follows::no;
    if (!call.was_accepted() || (!game && !progress.game)) return Follows::perhaps;
    const Reply* const before = progress.latest_reply(runs_[index]);
    if (const Follows named = by_run_in_state(before, *call.reply); named != Follows::perhaps)
      return named;
    if (call.kind == Kind::look && call.reply->state &&
        progress.has_given(call.reply->state_digest)) {
      return Follows::yes;
    }
    const Follows fits = reply_rules(progress.game ? *progress.game : *game)
                             .follows(before, *call.reply, call.kind == Kind::move);
    const bool has_hidden_moves = progress.awaits_reply && runs_[index].calls.size() > 1;
    return fits == Follows::no && has_hidden_moves ? Follows::perhaps : fits;
  }

  /// The runs that a call could continue, the surest and then the latest first.
  [[nodiscard]] std::vector<RunIndex> candidates_for(const Group& group, const Call& call) const {
    std::vector<RunIndex> runs{*group.active};
    for (auto run = group.playing.rbegin(); run != group.playing.rend(); ++run) {
      if (*run != group.active && runs.size() < max_candidates) runs.push_back(*run);
    }
    // A finished game takes a call only if nothing else can.
    if (progress_[runs[0]].is_over && group.old_starts.empty())
      std::rotate(runs.begin(), runs.begin() + 1, runs.end());
    std::map<Follows, std::vector<RunIndex>> by_fit;
    for (const RunIndex run : runs) by_fit[follows(run, call)].push_back(run);
    runs = by_fit[by_fit.contains(Follows::yes) ? Follows::yes : Follows::perhaps];
    const bool may_be_active = progress_[*group.active].has_strayed && !runs.empty();
    if (may_be_active && std::ranges::count(runs, *group.active) == 0)
      runs.insert(runs.begin(), *group.active);
    return runs;
  }

  /// Games that started in different states do not give the same reply.
  bool repeats_own_call(const Group& group, const Call& call) {
    const auto is_unlike = [&](RunIndex run) {
      return run == group.active || start_of(run) != start_of(*group.active);
    };
    return log_.is_chat && call.reply && call.reply->state && is_repeat(*group.active, call) &&
           group.playing.size() <= max_candidates && std::ranges::all_of(group.playing, is_unlike);
  }

  /// Finds the run of a call that carries no state, by its reply and its place in the log.
  RunIndex owner_of_stateless(Group& group, Call& call) {
    const RunIndex active = *group.active;
    const bool is_over = progress_[active].is_over;
    const bool follows_loss = call.run.is_null() && active < first_after_loss_;
    if (is_over && (follows_loss || group.init_skipped)) return start_without_init(group, call);
    if (group.init_skipped) return give_up(group, call);
    if (!call.run.is_null() || (!group.rival() && !log_.is_chat)) return active;
    if (!group.rival() && !is_over && progress_[active].game == call.game) return active;
    return repeats_own_call(group, call) ? active : owner_by_reply(group, call);
  }

  RunIndex owner_by_reply(Group& group, Call& call) {
    const RunIndex active = *group.active;
    const std::vector<RunIndex> candidates = candidates_for(group, call);
    if (candidates.empty() && !is_repeat(active, call) && begins_a_game(active, call)) {
      return start_without_init(group, call);
    }
    const RunIndex chosen = candidates.empty() ? active : candidates.front();
    if (call.was_accepted())
      progress_[active].has_strayed = candidates.empty() && !is_repeat(active, call);
    if (!group.rival()) return chosen;
    if (!log_.is_chat && !may_pass_over(group, call, candidates.size() == 1))
      return give_up(group, call);
    call.run_is_guess = candidates.size() != 1;
    for (const RunIndex other : candidates.empty() ? std::vector{*group.rival()} : candidates) {
      if (other == chosen) continue;
      std::vector<RunIndex>& chosen_instead = passed_over_for_[other];
      if (chosen_instead.empty() || chosen_instead.back() != chosen)
        chosen_instead.push_back(chosen);
    }
    return check_guesses(chosen, call);
  }

  /// Whether a call is the first of a game whose init the chat does not show.
  [[nodiscard]] bool begins_a_game(RunIndex active, const Call& call) const {
    const auto game = call.likely_game();
    if (!log_.is_chat || !game) return false;
    if (progress_[active].game && game != progress_[active].game) return true;
    if (!call.was_accepted() || !call.move) return false;
    const Reply* const before = progress_[active].latest_reply(runs_[active]);
    const bool has_left =
        progress_[active].is_over || by_run_in_state(before, *call.reply) == Follows::no;
    return has_left && reply_rules(*game).follows(nullptr, *call.reply, true) != Follows::no;
  }

  /// Where runs may be different players', an earlier one must seem abandoned, unless the reply
  /// settles it. One that never moved may be waiting its turn.
  bool may_pass_over(const Group& group, const Call& call, bool is_settled) {
    const LoggedRun& earlier = runs_[*group.rival()];
    LoggedRun& later = runs_[*group.active];
    const bool had_its_turn = earlier.calls.size() > 1 || !earlier.problem.empty();
    const bool seems_abandoned = had_its_turn && !progress_[*group.active].is_over &&
                                 earlier.calls.back().line <= later.calls.front().line;
    if (seems_abandoned) later.notes.add("an earlier unfinished run was taken to be abandoned");
    return seems_abandoned || (is_settled && call.was_accepted());
  }

  RunIndex give_up(Group& group, const Call& call) {
    mark_playing_unreadable(group, ambiguity(call));
    runs_[*group.active].mark_unreadable(ambiguity(call));
    return *group.active;
  }

  /// Finds the run that a call belongs to when its state is nobody's latest.
  RunIndex owner_of_stale(Group& group, Call& call) {
    const auto seen = group.states.find(call.state);
    const Group::Visits* const visits = seen == group.states.end() ? nullptr : &seen->second;
    const RunIndex active = *group.active;
    const RunProgress& progress = progress_[active];
    if (progress.latest_state == 0 && runs_[active].calls.size() == 1) return active;
    if (is_repeat(active, call)) return active;
    if (visits && is_repeat(visits->last_visitor, call)) return visits->last_visitor;
    if (group.init_skipped) return start_without_init(group, call);
    if (loss_.empty()) {
      if (const auto owner = sole_owner_of_stale(group, visits)) return *owner;
      if (log_.is_chat) return owner_of_stateless(group, call);
    }
    const std::string problem = loss_.empty() ? ambiguity(call) : loss_;
    mark_playing_unreadable(group, problem);
    if (!loss_.empty() && progress.is_over) return start_without_init(group, call);
    const RunIndex owner = group.playing.empty() ? active : *group.playing.rbegin();
    runs_[owner].mark_unreadable(problem);
    return owner;
  }

  [[nodiscard]] std::optional<RunIndex> sole_owner_of_stale(const Group& group,
                                                            const Group::Visits* visits) const {
    if (visits != nullptr && !visits->shared) return visits->last_visitor;
    if (log_.is_extract) return std::nullopt;  // It may be a finished run's.
    if (group.playing.size() == 1) return *group.playing.begin();
    if (runs_.size() == 1) return group.active;
    if (visits != nullptr || group.playing.size() > max_candidates) return std::nullopt;
    // A state that no reply showed is that of the run which missed a reply.
    std::vector<RunIndex> unsure;
    std::ranges::copy_if(group.playing, std::back_inserter(unsure), [&](RunIndex run) {
      return progress_[run].awaits_reply || progress_[run].latest_state == 0;
    });
    return unsure.size() == 1 ? std::optional(unsure.front()) : std::nullopt;
  }

  static std::string ambiguity(const Call& call) {
    return fmt::format(
        R"(line {}: the call's state does not tell which game it belongs to; log a "run" with each call)",
        call.line);
  }

  /// A start that leads nowhere is no run if it may be an old reply, and a labelled run that is a
  /// prefix of another was logged twice.
  void find_repeated_runs(const Group& group, std::vector<bool>& is_dropped) {
    std::unordered_map<std::uint64_t, RunIndex> first_with_start;
    for (const RunIndex index : group.all) {
      const LoggedRun& run = runs_[index];
      const Call& init = run.calls.front();
      if (!run.problem.empty() || (!log_.is_chat && init.run.is_null())) continue;
      const bool is_all_old = std::ranges::all_of(run.calls, &Call::is_shown_again);
      if (log_.is_chat && (is_all_old || !run.has_moves())) {
        is_dropped[index] = !init.reply || progress_[index].is_tentative;
      }
      if (!init.reply || is_dropped[index] || group.all.size() == 1) continue;
      const auto [other, is_new] = first_with_start.try_emplace(init.reply->digest(), index);
      if (is_new) continue;
      const bool is_shorter = is_prefix_of(run, runs_[other->second]);
      if (!is_shorter && !is_prefix_of(runs_[other->second], run)) continue;
      const RunIndex repeat = is_shorter ? index : std::exchange(other->second, index);
      is_dropped[repeat] = true;
      std::ranges::copy(runs_[repeat].records, std::back_inserter(runs_[other->second].records));
    }
  }

  [[nodiscard]] bool is_prefix_of(const LoggedRun& run, const LoggedRun& other) const {
    if (log_.is_chat) return !run.has_moves();
    return run.calls.size() <= other.calls.size() &&
           std::ranges::equal(run.calls, std::span(other.calls).first(run.calls.size()), {},
                              fingerprint, fingerprint);
  }

  CallLog& log_;
  bool by_agent_ = true;
  bool by_game_ = true;
  std::deque<LoggedRun> runs_;
  std::deque<RunProgress> progress_;  ///< Of each run.
  std::unordered_map<std::string, Group> groups_;
  std::unordered_map<RunIndex, std::vector<RunIndex>> passed_over_for_;
  std::optional<RunIndex> latest_;                        ///< The run that had the latest call.
  std::unordered_map<std::uint64_t, Shown> first_shown_;  ///< By the reply's state, or its digest.
  std::vector<Shown> undigested_;  ///< A digest is costly, so these wait for a look that needs it.
  Shown* last_shown_ = nullptr;    ///< If the call in hand may be the first to show it.
  std::string loss_;               ///< The latest lost record's problem.
  RunIndex first_after_loss_ = 0;
  std::optional<RunIndex> orphan_;  ///< Stands for a lost record that fell in no run.
};

}  // namespace

bool LoggedRun::has_moves() const {
  return std::ranges::any_of(std::span(calls).subspan(1), [](const Call& call) {
    if (call.reply) return call.kind != Kind::look || !is_fresh(*call.reply) || call.reply->refused;
    return !call.is_unconfirmed && call.rejected.empty();
  });
}

bool LoggedRun::has_too_many_steps() const {
  const auto is_step = [](const Call& call) {
    if (!call.move) return false;
    if (call.reply) return !call.reply->is_bare_refusal() || !call.failed;
    return call.state == 0 && !call.failed && !call.is_unconfirmed;
  };
  return calls.size() > max_steps &&
         std::cmp_greater(std::ranges::count_if(calls, is_step), max_steps);
}

std::deque<LoggedRun> split_into_runs(CallLog& log) { return RunSplitter(log).split(); }

}  // namespace beamcheck
