#include "replay/reconstruct/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "replay/games/reply_rules.hpp"
#include "replay/reconstruct/find_replies.hpp"
#include "replay/reconstruct/readings.hpp"

namespace beamcheck {
namespace {

using Answers = Reading::Answers;
using Kind = Call::Kind;
using Origin = Call::Origin;

/// A reply with no state is looked for among only so many earlier ones.
constexpr std::size_t max_looked_back = 256;

/// How many moves a run may try out, so that a log of nothing but doubtful calls ends in time.
constexpr std::size_t work_per_run = 200'000;
constexpr std::size_t work_per_call = 20'000;

/// The log does not show enough to go on. The message has the place and the cause.
struct MissingMoves : std::runtime_error {
  MissingMoves(std::size_t line, std::string_view cause)
      : std::runtime_error(fmt::format(
            "line {}: {}; the server's own log, from `beamcheck serve --log`, has every move", line,
            cause)) {}
};

bool has_false_claim(const Transcript& transcript) try {
  Session session = transcript.new_session();
  const auto is_false = [&](const Claim& claim) { return !claim.holds(session); };
  return std::ranges::any_of(transcript.start.fields, is_false) ||
         std::ranges::any_of(transcript.steps, [&](const Step& step) {
           session.play(step.move);
           return std::ranges::any_of(step.claims.fields, is_false);
         });
} catch (const ReadError&) {
  return false;
}

class StepFinder {
 public:
  StepFinder(LoggedRun& run, std::span<const Finding> setup_findings, const Dialect& dialect,
             Transcript& transcript)
      : run_(run),
        setup_findings_(setup_findings),
        dialect_(dialect),
        out_(transcript),
        session_(transcript.new_session()),
        game_(session_.kind()),
        work_(work_per_run + work_per_call * std::min<std::size_t>(run.calls.size(), 2'000) +
              100 * run.calls.size()) {
    if (!run.has_init) gap_ = Gap::before_the_log;
  }

  void find() {
    try {
      read_calls();
    } catch (const MissingMoves& missing) {
      give_up(missing.what());
    }
    run_.skipped.copy_to(out_.notes);
    const auto bare = std::ranges::count_if(
        out_.steps, [](const Step& step) { return step.claims.fields.empty(); });
    if (bare > 0)
      out_.notes.add(fmt::format("moves with no reply of the game's to check: {}", bare));
    std::ranges::stable_sort(out_.findings, {}, &Finding::step);
  }

 private:
  /// Where moves may have been made that the log does not show.
  enum class Gap : std::uint8_t { none, before_the_log, in_a_call };

  /// A false reply that would be true after further moves. The next reply decides.
  struct SuspectReply {
    std::size_t line = 0;
    std::size_t steps = 0;   ///< How many were certain before it.
    std::size_t claims = 0;  ///< How many the last of those had.
    Gap gap = Gap::none;
    bool is_lasting = false;  ///< No later reply can show that no move was missed.
  };

  void read_calls() {
    out_.steps.reserve(run_.calls.size() - 1);
    for (; index_ < run_.calls.size(); ++index_) {
      const Call& call = run_.calls[index_];
      for (const std::string& note : call.notes) out_.notes.add(note);
      try {
        index_ == 0 ? read_init(call) : read_call(call);
        if (out_.steps.size() > max_steps) throw ReadError(too_many_steps());
      } catch (const ReadError& error) {
        out_.problem = error.describe(call.line);
        return;
      }
    }
    finish();
  }

  /// Makes the run unreadable, unless it already has a fault, which missing moves cannot excuse.
  void give_up(const std::string& problem) {
    if (suspect_) {
      out_.steps.resize(suspect_->steps);
      latest_claims().resize(suspect_->claims);
    }
    std::erase_if(out_.findings, [&](const Finding& one) { return one.step > out_.steps.size(); });
    if (!has_fault(out_)) {
      out_.problem = problem;
    } else {
      out_.notes.add("the rest of the run was not replayed: " + problem);
    }
  }

  std::vector<Claim>& latest_claims() {
    return (out_.steps.empty() ? out_.start : out_.steps.back().claims).fields;
  }

  void read_init(const Call& call) {
    if (!call.reply) return;
    const Evidence evidence(call, game_, dialect_, /*answers_move=*/false);
    // An init succeeds without saying so, but the start of a transcript has no `ok`.
    const FieldSet ok = call.reply->flag("ok") == true ? field_bit(game_, "ok") : 0;
    add_evidence(call, evidence, ok | (evidence.is_exact() ? 0 : evidence.fit(session_).excused));
  }

  void read_call(const Call& call) {
    settle_by_state(call);
    if (!call.reply) return add_unanswered(call);
    if (is_retried_with_success(call)) return note_skipped(call);
    const Evidence evidence(call, game_, dialect_, call.move.has_value());
    const std::optional<Attempt> move = call.move ? std::optional(attempt_of(call)) : std::nullopt;
    if (!move || !is_beyond_doubt(call, *move, evidence))
      return choose_reading(call, move, evidence);
    session_.play(*move);
    add_step(call, *move);
    check_state(call, gap_);
    add_evidence(call, evidence, 0);
  }

  Attempt attempt_of(const Call& call) {
    return within("steps", [&] {
      return within(out_.steps.size(), [&] {
        return within("action", [&] { return call.move->read(game_, out_.notes); });
      });
    });
  }

  /// Whether a call has only one reading, so that its claims can wait for the replay.
  [[nodiscard]] bool is_beyond_doubt(const Call& call, const Attempt& move,
                                     const Evidence& evidence) const {
    if (!unanswered_.empty() || gap_ != Gap::none || suspect_ || call.run_is_guess) return false;
    if (call.origin == Origin::wire && call.state != 0) return true;
    const bool is_new = call.reply->state ? !by_state_.contains(call.reply->state_digest)
                                          : call.reply->refused && !call.reply->is_bare_refusal();
    return is_new && move && !call.move->is_mended && call.origin != Origin::program &&
           evidence.is_exact();
  }

  /// A bare refusal came from a proxy or a rate limit if the same move was next accepted.
  [[nodiscard]] bool is_retried_with_success(const Call& call) const {
    if (!call.reply->is_bare_refusal()) return false;
    if (call.is_broken) return true;
    const auto later = std::span(run_.calls).subspan(index_ + 1);
    for (const Call& next : later.first(std::min(later.size(), max_looked_back))) {
      if (next.kind == Kind::look || (!next.reply && !next.move)) continue;
      if (!next.has_same_move(call)) return false;
      if (next.reply && !next.reply->is_bare_refusal()) return !next.reply->refused;
    }
    return false;
  }

  void add_unanswered(const Call& call) {
    const bool is_open = !call.move || call.kind == Kind::script || call.move->is_mended;
    if (is_open && !call.is_broken) gap_ = Gap::in_a_call;
    if (is_open && !call.is_unconfirmed && !call.failed && !call.is_broken &&
        call.origin != Origin::tool) {
      hidden_moves_line_ = call.line;
    }
    if (!call.move) return;
    const Attempt move = call.move->is_mended ? malformed() : attempt_of(call);
    const bool is_likely =
        call.rejected.empty() && !(call.origin == Origin::program && call.is_unconfirmed);
    unanswered_.push_back({&call, move, is_likely});
  }

  static Attempt malformed() { return tl::unexpected<std::string>("The action is not JSON."); }

  /// A call that carries the state from which an unanswered one started shows that the game went on
  /// without it. Only the latest few can have had that state.
  void settle_by_state(const Call& call) {
    if (call.kind != Kind::move || call.is_unconfirmed) return;
    const std::size_t first = unanswered_.size() - std::min(unanswered_.size(), max_looked_back);
    const auto dropped = std::remove_if(
        unanswered_.begin() + static_cast<std::ptrdiff_t>(first), unanswered_.end(),
        [&](Unanswered& one) {
          const Call& earlier = *one.call;
          const bool is_retried =
              (earlier.failed || earlier.state != 0) && earlier.has_same_move(call);
          const bool is_malformed = !one.move && earlier.origin == Origin::tool;
          const bool is_bypassed =
              call.state != 0 && (call.state == earlier.state || call.state == latest_state_);
          if (is_bypassed && (is_retried || earlier.failed) && !is_malformed) {
            note_skipped(earlier);
            return true;
          }
          one.changed_nothing = one.changed_nothing || is_bypassed;
          if (is_retried && earlier.failed && !is_malformed) one.is_likely = false;
          if (earlier.kind == Kind::script && call.move) one.is_likely = false;
          return false;
        });
    unanswered_.erase(dropped, unanswered_.end());
  }

  void choose_reading(const Call& call, const std::optional<Attempt>& move,
                      const Evidence& evidence) {
    ReadingSearch search(session_, unanswered_, call, evidence, has_stale_state(call, gap_), work_);
    const bool fits = move && (search.try_own_move(*move) ||
                               (call.move->is_mended && search.try_own_move(malformed())));
    const bool is_sure =
        move && (call.origin == Origin::wire || (*move && call.origin != Origin::program));
    if (!fits && is_sure && is_no_answer(call, search.best().value())) return;
    if (!fits && !is_sure && !search_further(call, search)) return;
    std::optional<Reading>& best = search.best();
    if (call.may_be_other && (!best || best->faults > 0)) {
      return run_.skipped.add(
          "other", fmt::format("line {}: a snapshot that is no reply of the game's was not checked",
                               call.line));
    }
    if (!best || best->has_rival)
      throw MissingMoves(suspect_ ? suspect_->line : call.line, gap_cause(gap_));
    const Gap gap_before = gap_;  // A true reply closes it, but its state came from within it.
    judge_faults(call, evidence, *best);
    adopt(call, evidence, std::move(*best), gap_before);
  }

  /// Tries the readings in which the call's own move is unknown. False if the reply is an old one.
  bool search_further(const Call& call, ReadingSearch& search) {
    if (search.try_last_ran()) return true;
    if (call.kind == Kind::look) {
      if (earlier_call_with(*call.reply) != nullptr) return false;
      if (!search.try_nothing() && !call.may_be_other) search.try_hidden_move();
      return true;
    }
    const bool is_old = earlier_call_with(*call.reply) != nullptr;
    if (is_old && call.kind == Kind::script && call.shares_result) return false;
    if (search.try_hidden_move()) return true;
    if (!is_old) search.try_nothing();
    return !is_old;
  }

  /// Deals with a reply that is false of its call's move because it does not answer it.
  bool is_no_answer(const Call& call, const Reading& best) {
    // The server cannot have read a body that the shell or the tool got wrong.
    const bool may_have_failed = call.failed || (call.origin == Origin::command && call.state == 0);
    if (call.reply->is_bare_refusal() && may_have_failed) {
      note_skipped(call);
      return true;
    }
    if (call.state != 0 && call.origin != Origin::command) return false;
    const Call* const earlier = earlier_call_with(*call.reply);
    if (earlier != nullptr && call.state == 0 && earlier->has_same_move(call)) {
      run_.skipped.add("retry", fmt::format("line {}: a retry was skipped", call.line));
      return true;
    }
    // A command may print the last good reply from a file, when its move is refused or never sent.
    if (earlier == nullptr || call.origin != Origin::command) return false;
    const bool is_latest = call.reply->state && call.reply->state_digest == latest_state_;
    if (!best.after.refusal() && !is_latest && earlier != answered_.back()) return false;
    add_unanswered(call);
    unanswered_.back().is_likely = best.after.refusal().has_value();
    return true;
  }

  [[nodiscard]] const Call* earlier_call_with(const Reply& reply) const {
    const auto same_state = by_state_.find(reply.state_digest);
    const std::span calls = same_state == by_state_.end() ? answered_ : same_state->second;
    const auto recent = calls.last(std::min(calls.size(), max_looked_back));
    const auto found = std::ranges::find_if(recent.rbegin(), recent.rend(), [&](const Call* call) {
      return show_the_same(reply, *call->reply);
    });
    return found == recent.rend() ? nullptr : *found;
  }

  [[nodiscard]] static std::string_view gap_cause(Gap gap) {
    return gap == Gap::before_the_log ? "the log starts in the middle of a game"
                                      : "the log does not show the moves that led to this reply";
  }

  /// Decides whether a reading's faults are false claims, or may be the trace of missing moves.
  void judge_faults(const Call& call, const Evidence& evidence, const Reading& reading) {
    const Reply& reply = *call.reply;
    if (reading.fit.wrong == 0 && !(suspect_ && suspect_->is_lasting)) {
      const bool shows_position = !reply.refused && (reply["board"] || reply["edits"]);
      if (shows_position || (!reply.refused && reply["score"])) suspect_.reset();
      if (shows_position || (!reply.refused && gap_ == Gap::before_the_log)) gap_ = Gap::none;
      if (gap_ == Gap::none) hidden_moves_line_.reset();
      return;
    }
    if (suspect_) throw MissingMoves(suspect_->line, gap_cause(suspect_->gap));
    if (call.run_is_guess && run_.is_interleaved) {
      throw MissingMoves(call.line, "the call does not tell which of several games it belongs to");
    }
    const bool has_gap_before = gap_ != Gap::none || call.may_repeat ||
                                (reading.answers != Answers::own_move && !call.shares_result);
    const bool is_ahead = reply.refused ? !reply.has_observation
                                        : reply_rules(game_).may_be_ahead(reply, reading.after);
    if (has_gap_before && is_ahead &&
        !evidence.is_contradicted_by_state(reading.after, reading.fit.wrong)) {
      // A hidden call may have made the very move that was refused, which leaves the same board.
      const bool is_lasting = gap_ == Gap::in_a_call && reply.refused && !reading.after.refusal();
      suspect_ = {call.line, out_.steps.size(), latest_claims().size(), gap_, is_lasting};
    }
  }

  void adopt(const Call& call, const Evidence& evidence, Reading reading, Gap gap) {
    const Call* const last_ran = resolve_unanswered(reading.ran);
    const bool answers_earlier = reading.answers == Answers::last_ran;
    if (answers_earlier && std::ranges::count(reading.ran, true) == 1) check_state(*last_ran, gap);
    if (reading.changed_unseen) latest_state_ = 0;
    session_ = std::move(reading.after);
    if (reading.answers == Answers::own_move) {
      add_step(call, session_.attempt());
    } else if (!answers_earlier && reading.answers != Answers::nothing) {
      out_.steps.push_back({session_.attempt(), {}, {}, call.line});
      keep_words_of(call);
    }
    if (reading.answers == Answers::inferred_move) ++out_.inferred;
    if (reading.answers == Answers::hidden_refusal) {
      run_.skipped.add(
          "refusal",
          fmt::format(
              "line {}: the log does not show the move that was refused, so another stands in",
              call.line));
    }
    if (!answers_earlier && reading.answers != Answers::nothing) check_state(call, gap);
    add_evidence(call, evidence, reading.fit.excused);
  }

  /// Makes steps of the unanswered moves that ran, and gives the last of them.
  const Call* resolve_unanswered(const std::vector<bool>& ran) {
    const Call* last = nullptr;
    for (std::size_t i = 0; i < ran.size(); ++i) {
      const Call& call = *unanswered_[i].call;
      ran[i] ? add_step(*(last = &call), unanswered_[i].move) : note_skipped(call);
    }
    unanswered_.erase(unanswered_.begin(), unanswered_.begin() + std::ssize(ran));
    return last;
  }

  void add_step(const Call& call, const Attempt& move) {
    const bool is_spelt = !call.move->is_named && !call.move->is_mended;
    out_.steps.push_back({move, is_spelt ? call.move->value : std::nullopt, {}, call.line});
    keep_words_of(call);
  }

  void keep_words_of(const Call& call) {
    if (!call.words.empty()) keep_words(out_, out_.steps.size(), call.words);
  }

  void note_skipped(const Call& call) {
    if (call.origin == Origin::program && call.is_unconfirmed) return;
    if (!call.rejected.empty()) return run_.skipped.add("status", call.rejected);
    run_.skipped.add(
        "call",
        fmt::format("line {}: a call was skipped: it had no reply, and the game went on without it",
                    call.line));
  }

  [[nodiscard]] bool has_stale_state(const Call& call, Gap gap) const {
    if (call.state == 0 || latest_state_ == 0 || call.state == latest_state_) return false;
    return gap != Gap::in_a_call || by_state_.contains(call.state);
  }

  /// Checks that the call which made the last step carried the game's latest state.
  void check_state(const Call& call, Gap gap) {
    if (has_stale_state(call, gap)) {
      out_.findings.push_back(
          {out_.steps.size(), "state",
           fmt::format("the request on line {} does not carry the game's latest "
                       "state: it was rewound or edited",
                       call.line)});
    } else if (call.state != latest_state_ && (run_.has_init || out_.steps.size() > 1)) {
      out_.notes.add(
          R"("state" was not checked for rewinds where the log lacks the one sent or given)");
    }
    if (latest_state_ == 0 || session_.accepted() == true)
      latest_state_ = session_.refusal() ? call.state : 0;
  }

  void add_evidence(const Call& call, const Evidence& evidence, FieldSet excused) {
    const Reply& reply = *call.reply;
    evidence.add_to(out_, excused);
    const auto first = std::ranges::lower_bound(setup_findings_, index_, {}, &Finding::step);
    const auto last = std::ranges::upper_bound(setup_findings_, index_, {}, &Finding::step);
    for (const Finding& finding : std::span(first, last)) {
      out_.findings.push_back({out_.steps.size(), finding.field, finding.message});
    }
    if (reply.is_cut) {
      run_.skipped.add(
          "cut",
          fmt::format(
              "line {}: a reply is cut short or damaged, so only its whole fields were checked",
              call.line));
    }
    out_.said_game_over = out_.said_game_over || reply.says_game_over();
    answered_.push_back(&call);
    if (!reply.state) return;
    latest_state_ = reply.state_digest;
    by_state_[reply.state_digest].push_back(&call);
  }

  /// With no later reply, a move ran unless the log shows that it failed.
  void finish() {
    if (suspect_) throw MissingMoves(suspect_->line, gap_cause(suspect_->gap));
    std::vector<bool> ran;
    bool changed = false;
    for (const Unanswered& one : unanswered_) {
      const Call& call = *one.call;
      const bool is_malformed = !one.move && call.origin == Origin::tool;
      const bool is_doubtful =
          call.failed || call.is_unconfirmed || call.is_broken || call.kind == Kind::script;
      ran.push_back((is_malformed || (one.is_likely && !is_doubtful)) &&
                    try_unanswered(one, session_, changed));
    }
    resolve_unanswered(ran);
    if (hidden_moves_line_ && !session_.over()) {
      throw MissingMoves(*hidden_moves_line_,
                         "a call made moves that the log does not show, and no reply follows");
    }
    if (out_.steps.size() > max_steps)
      out_.problem = fmt::format("line {}: {}", out_.line, too_many_steps());
  }

  LoggedRun& run_;
  std::span<const Finding> setup_findings_;
  const Dialect& dialect_;
  Transcript& out_;
  Session session_;
  GameKind game_;
  std::size_t work_;

  std::size_t index_ = 0;  ///< Of the call being read.
  std::vector<Unanswered> unanswered_;
  std::vector<const Call*> answered_;
  std::unordered_map<std::uint64_t, std::vector<const Call*>> by_state_;  ///< By the reply's state.
  std::uint64_t latest_state_ = 0;  ///< 0 if the log does not tell.
  Gap gap_ = Gap::none;
  std::optional<std::size_t>
      hidden_moves_line_;  ///< A call that hid its moves, with no reply since.
  std::optional<SuspectReply> suspect_;
};

}  // namespace

bool has_fault(const Transcript& transcript) {
  return !transcript.findings.empty() || has_false_claim(transcript);
}

void find_steps(LoggedRun& run, std::span<const Finding> setup_findings, const Dialect& dialect,
                Transcript& transcript) {
  StepFinder(run, setup_findings, dialect, transcript).find();
}

}  // namespace beamcheck
