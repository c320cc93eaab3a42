#include "replay/verify/judge.hpp"

#include <fmt/format.h>

#include <bit>

#include "replay/check/statement.hpp"
#include "replay/formats/log_format.hpp"
#include "replay/games/game_signs.hpp"
#include "replay/games/game_spec.hpp"
#include "replay/verify/mismatch.hpp"

namespace beamcheck {
namespace {

Comparison compare_fields(std::span<const Claim> claims, const Session& session) {
  Comparison comparison;
  for (const Claim& claim : claims) {
    const FieldSet bit = FieldSet{1} << claim.field;
    comparison.claimed |= bit;
    const bool holds =
        within(field_names(session.kind())[claim.field], [&] { return claim.holds(session); });
    if (!holds) comparison.wrong |= bit;
  }
  return comparison;
}

/// The fault in the log itself that comes first. Of two at one step, the setup's does.
const Finding* first_finding(const Transcript& transcript) {
  const Finding* const own = transcript.findings.empty() ? nullptr : transcript.findings.data();
  return transcript.setup_findings.empty() ? own : transcript.setup_findings.data();
}

class Replay {
 public:
  Replay(const Transcript& transcript, const Criteria& criteria, const Observer& observer,
         Judgement& verdict)
      : transcript_(transcript),
        criteria_(criteria),
        observer_(observer),
        verdict_(verdict),
        session_(transcript.new_session()),
        finding_(first_finding(transcript)) {}

  /// False if it stopped at unparsed claims that do not match the truth.
  bool play() {
    check_state(within("start", [&] { return compare_with(transcript_.start); }));
    for (const Step& step : transcript_.steps) {
      const std::optional<Comparison> own =
          within("steps", [&] { return within(session_.step(), [&] { return play_step(step); }); });
      if (!own) return false;
      check_state(*own);
    }
    sum_up();
    return true;
  }

 private:
  void sum_up() {
    Run& run = verdict_.run;
    run.setup = transcript_.setup;
    run.origin = transcript_.origin;
    run.setup_overruled = transcript_.setup_overruled;
    run.score_rule = transcript_.score_rule;
    run.steps = session_.step();
    run.inferred = transcript_.inferred;
    run.words = transcript_.words;
    // Replies show only the levels that were reached, so only they can say that there are no more.
    const bool knows_all_levels = run.origin != SetupOrigin::replies || transcript_.said_game_over;
    run.complete = session_.over() && knows_all_levels;
    run.penalty = session_.penalty();
    run.levels_solved = levels_solved(session_);
    if (criteria_.grade) run.grade = grader_.grade(session_);
    verdict_.statement = check_statement(transcript_.closing, session_, knows_all_levels);
  }

  [[nodiscard]] bool is_at_end() const { return session_.step() == transcript_.steps.size(); }

  [[nodiscard]] Comparison compare_with(const Claims& claims) const {
    return claims.snapshot ? compare(*claims.snapshot, session_)
                           : compare_fields(claims.fields, session_);
  }

  std::optional<Comparison> play_step(const Step& step) {
    session_.play(step.move);
    verdict_.run.moves.add_numbers(step.move ? session_.spec().digest(*step.move) : 0);
    if (const auto refusal = session_.refusal()) ++verdict_.run.refused[*refusal];
    if (step.claims.unparsed.empty())
      return within("expect", [&] { return compare_with(step.claims); });
    const std::optional<FieldSet> claimed = match(step.claims.unparsed, session_);
    return claimed ? std::optional(Comparison{.claimed = *claimed}) : std::nullopt;
  }

  void check_state(Comparison own) {
    const Comparison final = is_at_end()
                                 ? within("final", [&] { return compare_with(transcript_.final); })
                                 : Comparison{};
    const FieldSet wrong = own.wrong | final.wrong;
    count_claims(own.claimed | final.claimed);
    if (finding_ != nullptr) report_finding();
    if (wrong != 0) report_false_claims(own.wrong, final.wrong);
    if (criteria_.grade) grader_.see(session_);
    if (criteria_.keep_moves) verdict_.run.states.push_back({session_.attempt(), wrong});
    if (observer_) observer_(session_, wrong);
  }

  void count_claims(FieldSet claimed) {
    ClaimCoverage& checked = verdict_.checked;
    checked.fields |= claimed;
    if (claimed != 0) {
      ++checked.states;
    } else if (session_.step() > 0 && !checked.first_unchecked_step) {
      checked.first_unchecked_step = session_.step();
    }
  }

  void report_finding() {
    if (verdict_.mismatch || (session_.step() < finding_->step && !is_at_end())) return;
    verdict_.mismatch = explain(transcript_, session_, *finding_);
    verdict_.message = fmt::format("step {}: {}{}{}", finding_->step, finding_->field,
                                   finding_->message.empty() ? "" : ": ", finding_->message);
  }

  void report_false_claims(FieldSet own, FieldSet final) {
    verdict_.checked.false_claims += std::popcount(own) + std::popcount(final);
    const std::size_t most_later = criteria_.keep_moves ? 400 : 3;
    if (verdict_.later_mismatches.size() == most_later) return;
    const std::size_t step = session_.step();
    const std::array<FalseClaims, 2> claims{
        step == 0
            ? FalseClaims{transcript_.start, {"start"}, own}
            : FalseClaims{transcript_.steps[step - 1].claims, {"steps", step - 1, "expect"}, own},
        FalseClaims{transcript_.final, {"final"}, final},
    };
    if (verdict_.mismatch) return verdict_.later_mismatches.push_back(explain(session_, claims));
    verdict_.mismatch = explain(transcript_, session_, claims);
    verdict_.message = summary(*verdict_.mismatch);
  }

  const Transcript& transcript_;
  const Criteria& criteria_;
  const Observer& observer_;
  Judgement& verdict_;
  Session session_;
  const Finding* finding_;
  Grader grader_{BestMoves::unwanted};
};

bool has_something_to_check(const Judgement& verdict) {
  const auto malformed = verdict.run.refused.find(Refusal::malformed_action);
  const bool has_action =
      verdict.run.steps > (malformed == verdict.run.refused.end() ? 0 : malformed->second);
  return has_action || verdict.checked.states > 0 || verdict.mismatch;
}

void decide(Judgement& verdict, const Requirements& required) {
  if (!has_something_to_check(verdict)) {
    throw ReadError("nothing to check: it has no well-formed action and no claim");
  }
  if (verdict.mismatch) {
    verdict.result = Judgement::Result::mismatch;
    return;
  }
  verdict.message = unmet(required, verdict);
  verdict.result = verdict.message.empty() ? Judgement::Result::pass : Judgement::Result::unmet;
}

Judgement with_labels_of(const Transcript& transcript) {
  Judgement verdict;
  verdict.source = transcript.source;
  verdict.format = transcript.format;
  verdict.line = transcript.line;
  verdict.bytes = transcript.bytes;
  verdict.id = transcript.id;
  verdict.agent = transcript.agent;
  verdict.epoch = transcript.epoch;
  verdict.is_ranked = transcript.is_ranked;
  verdict.place = transcript.place;
  verdict.notes = transcript.notes;
  return verdict;
}

/// A setup that was only assumed is no sign of the game, until a move bears it out.
std::optional<GameKind> game_seen_in(const Transcript& transcript) {
  if (transcript.own_setup.setup) return game_of(*transcript.own_setup.setup);
  for (const Step& step : transcript.steps) {
    if (step.move) return static_cast<GameKind>(step.move->index());
  }
  if (transcript.seen_game || transcript.record == nullptr) return transcript.seen_game;
  return beamcheck::game_seen_in({transcript.record, 1});
}

/// An unreadable run keeps its labels, so that it still counts as an attempt.
Judgement unreadable(const Transcript& transcript, std::string message) {
  Judgement verdict = with_labels_of(transcript);
  verdict.message = std::move(message);
  verdict.seen_game = game_seen_in(transcript);
  const bool is_of_suites_game =
      verdict.place.suite && game_of(*verdict.place.suite->set_for(0).setup) == verdict.seen_game;
  if (!is_of_suites_game) verdict.place = {};
  return verdict;
}

/// None if its unparsed claims were not all matched, so that it may not even be JSON.
std::optional<Judgement> try_judging(const Transcript& transcript, const Criteria& criteria,
                                     const Observer& observer) try {
  if (!transcript.problem.empty()) return unreadable(transcript, transcript.problem);
  Judgement verdict = with_labels_of(transcript);
  if (!Replay(transcript, criteria, observer, verdict).play()) return std::nullopt;
  decide(verdict, criteria.required);
  return verdict;
} catch (const ReadError& error) {
  if (transcript.parse_in_full) return std::nullopt;
  // What was learned before the fault is dropped: half a replay proves nothing.
  return unreadable(transcript, transcript.describe(error));
}

}  // namespace

Judgement judge(const Transcript& transcript, const Criteria& criteria, const Observer& observer) {
  if (auto verdict = try_judging(transcript, criteria, observer)) return std::move(*verdict);
  Transcript parsed = transcript.parse_in_full();
  parsed.source = transcript.source;
  parsed.bytes = transcript.bytes;
  return judge(parsed, criteria, observer);
}

Judgement judge_native_text(std::string text, ScoreRule score_rule) {
  Part part{std::make_shared<const std::string>(), &native_format, {}};
  part.records.emplace_back().text = std::move(text);
  json::Parser parser;
  Judgement verdict;
  read_part(part, {}, parser, [&](Transcript& transcript) {
    transcript.score_rule = score_rule;
    verdict = judge(transcript);
  });
  return verdict;
}

}  // namespace beamcheck
