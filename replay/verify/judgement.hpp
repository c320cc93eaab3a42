#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "beamcheck/verdict.hpp"
#include "replay/games/grade.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/transcript/transcript.hpp"

namespace beamcheck {

/// A false claim; or, with two nulls, a finding.
struct Difference {
  std::string field;
  json::Document claimed;
  json::Document actual;
};

/// The first step at which something is false.
struct Mismatch {
  std::size_t step = 0;
  std::vector<Difference> differences;  ///< Never empty; in written order.
  bool is_finding = false;

  // What a person needs to understand it.
  std::size_t line = 0;
  std::string action;
  std::string refusal_message;
  json::Document board;
};

/// The false claims of a step after the first mismatch.
struct LaterMismatch {
  std::size_t step = 0;
  std::vector<std::string> differences;  ///< In words.
};

/// One state of a run: the move that led to it, and the fields falsely claimed of it.
struct PlayedState {
  Attempt move;
  FieldSet wrong = 0;
};

/// The true course of a whole run, whatever was claimed about it.
struct Run {
  SharedSetup setup;
  SetupOrigin origin = SetupOrigin::builtin;
  bool setup_overruled = false;
  ScoreRule score_rule = ScoreRule::solved_levels;
  std::size_t steps = 0;
  StableHash moves;
  std::size_t inferred = 0;
  std::map<Refusal, std::size_t> refused;
  bool complete = false;
  int penalty = 0;  ///< The score, or the strikes.
  int levels_solved = 0;
  std::optional<Grade> grade;
  std::vector<PlayedState> states;           ///< From the start on, if the moves were to be kept.
  std::map<std::size_t, std::string> words;  ///< Likewise: what the player said before a step.
};

/// How much of a run its claims cover.
struct ClaimCoverage {
  std::size_t states = 0;  ///< Those with a claim, the start among them.
  std::optional<std::size_t> first_unchecked_step;
  FieldSet fields = 0;
  std::size_t false_claims = 0;
};

struct Judgement {
  using Result = Verdict::Result;

  std::shared_ptr<const std::string> source;
  std::string_view format;
  std::size_t line = 0;
  std::size_t bytes = 0;  ///< How much of the input it accounts for.
  json::Document id;
  json::Document agent;
  std::optional<int> epoch;
  bool is_ranked = true;
  std::optional<GameKind> seen_game;  ///< Of an unreadable run, if that much can be told.
  SuitePlace place;

  Result result = Result::unreadable;
  std::string message;
  Run run;  ///< Has no `setup` if the transcript is unreadable.
  ClaimCoverage checked;
  std::optional<Mismatch> mismatch;
  std::vector<LaterMismatch> later_mismatches;  ///< Only the first few, unless moves are kept.
  std::optional<Verdict::Statement> statement;
  Notes notes;
};

inline constexpr std::array all_results{Judgement::Result::pass, Judgement::Result::mismatch,
                                        Judgement::Result::unmet, Judgement::Result::unreadable};

/// Whether it passed without a single claim to check.
inline bool is_bare_pass(const Judgement& verdict) {
  return verdict.result == Judgement::Result::pass && verdict.checked.states == 0;
}

/// Whether it passed, and its game is over.
inline bool is_success(const Judgement& verdict) {
  return verdict.result == Judgement::Result::pass && verdict.run.complete;
}

inline std::optional<GameKind> game_of(const Judgement& verdict) {
  return verdict.run.setup ? game_of(*verdict.run.setup) : verdict.seen_game;
}

inline bool has_false_statement(const Judgement& verdict) {
  return verdict.statement && !verdict.statement->holds;
}

/// An `id` or an `agent` as text; empty if there is none.
inline std::string label_text(const json::Document& label) {
  if (label.is_null()) return {};
  return label.is_string() ? label.get<std::string>() : json::write(label);
}

}  // namespace beamcheck
