#include "replay/leaderboard/entry.hpp"

#include <fmt/format.h>

#include "replay/formats/native.hpp"
#include "replay/games/game_spec.hpp"
#include "replay/verify/judgement_json.hpp"

namespace beamcheck {
namespace {

using Result = Judgement::Result;

Outcomes outcome_of(Result result, std::size_t levels_solved, std::optional<std::size_t> excess) {
  return {1, excess ? 1U : 0U, result == Result::mismatch ? 0 : levels_solved, excess.value_or(0)};
}

/// The enumerator, up to `last`, that has this name.
template <class Enum>
Enum named(std::string_view text, Enum last) {
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    if (name(static_cast<Enum>(number)) == text) return static_cast<Enum>(number);
  }
  throw ReadError("no report has the word " + in_quotes(text));
}

std::size_t read_count(Element value) {
  const int count = read_integer(value);
  if (count < 0) wrong_type("0 or more", value);
  return count;
}

std::string read_hash(Element value) {
  if (read_text(value).size() != StableHash::text_size) wrong_type("16 hexadecimal digits", value);
  return std::string(read_text(value));
}

template <class Read>
auto required(Element object, std::string_view key, Read read) {
  return read_required(key, member(object, key), read);
}

template <class Read>
auto if_given(Element object, std::string_view key, Read read) {
  return read_optional(key, member(object, key), read);
}

std::map<Refusal, std::size_t> read_refusals(Element counts) {
  std::map<Refusal, std::size_t> refused;
  for (const auto [code, count] : read_object(counts))
    refused[named(code, last_refusal)] = required(counts, code, read_count);
  return refused;
}

std::shared_ptr<const SuiteOutline> read_outline(Element suite) {
  SuiteOutline outline{required(suite, "id", read_hash), required(suite, "sets", read_count), {}};
  required(suite, "tiers", [&](Element tiers) {
    for (const auto [tier, sets] : read_object(tiers))
      outline.tiers.emplace(tier, required(tiers, tier, read_count));
  });
  const auto is_empty = [](const auto& tier) { return tier.second == 0; };
  if (outline.sets == 0 || std::ranges::any_of(outline.tiers, is_empty))
    throw ReadError("a suite and each of its tiers have at least one set");
  return std::make_shared<const SuiteOutline>(std::move(outline));
}

/// The reports of beamcheck 0.1 have these two figures only in a grade.
std::size_t read_figure_of_levels(Element line, std::string_view key) {
  if (member(line, key) || member(line, "movesId")) return required(line, key, read_count);
  if (member(line, "grade"))
    return required(line, "grade", [&](Element grade) { return required(grade, key, read_count); });
  throw ReadError(
      R"(this report is from beamcheck 0.1 without --grade, so it lacks "levelsSolved" and "par"; )"
      "verify its logs again");
}

Outcomes read_outcome(Element line, GameKind game, Result result) {
  const bool has_levels = spec_of(game).traits().has_levels;
  const std::size_t solved = has_levels ? read_figure_of_levels(line, "levelsSolved") : 0;
  if (result != Result::pass || !required(line, "complete", read_flag))
    return outcome_of(result, solved, std::nullopt);
  const std::size_t par = has_levels ? read_figure_of_levels(line, "par") : 0;
  const std::size_t penalty = required(line, penalty_name(game), read_count);
  if (penalty < par) throw ReadError("no run is below par", {std::string(penalty_name(game))});
  return outcome_of(result, solved, penalty - par);
}

void read_run(Element line, Entry& entry) {
  entry.game = required(line, "game", read_game_name);
  entry.outcome = read_outcome(line, *entry.game, entry.result);
  entry.refused = required(line, "refused", read_refusals);
  entry.moves_id = if_given(line, "movesId", read_hash).value_or("");
  const auto levels =
      if_given(line, "levelIds", [](Element ids) { return read_each(ids, read_hash); });
  for (const std::string& id : levels.value_or(std::vector<std::string>())) entry.level_ids += id;
  if (entry.level_ids.empty()) entry.level_ids = required(line, "levelsId", read_hash);
  entry.is_partial = required(line, "levelsFrom", read_text) == name(SetupOrigin::replies) &&
                     !required(line, "complete", read_flag);
}

void read_labels(const json::Node& line, Entry& entry) {
  entry.source = required(*line.value(), "source", read_text);
  entry.agent = label_text(line.label("agent"));
  if (const json::Document id = line.label("id"); !id.is_null()) entry.id = label_text(id);
  entry.epoch = if_given(*line.value(), "epoch", read_integer).value_or(0);
  entry.is_ranked = if_given(*line.value(), "ranked", read_flag).value_or(true);
}

Entry entry_in(const json::Node& node) {
  if (!node || !is_report_row(*node.value()))
    throw ReadError("this is no line of a report; `verify --report json` writes one");
  const Element line = *node.value();
  Entry entry;
  read_labels(node, entry);
  entry.result = required(line, "verdict",
                          [](Element word) { return named(read_text(word), Result::unreadable); });
  entry.outcome = {.attempts = 1};
  entry.game = if_given(line, "seenGame", read_game_name);
  if (entry.result != Result::unreadable) read_run(line, entry);
  entry.steps = required(line, "steps", read_count);
  entry.checked = required(line, "checked", read_count);
  const auto holds = [](Element statement) { return required(statement, "holds", read_flag); };
  entry.has_false_statement = if_given(line, "statement", holds) == false;
  entry.suite = if_given(line, "suite", read_outline).value_or(nullptr);
  if (!entry.suite) return entry;
  entry.set = if_given(line, "set", read_count);
  entry.tier = if_given(line, "tier", read_text).value_or("");
  return entry;
}

}  // namespace

Entry entry_of(const Judgement& verdict) {
  const Run& run = verdict.run;
  Entry entry;
  entry.source = *verdict.source;
  entry.agent = label_text(verdict.agent);
  if (!verdict.id.is_null()) entry.id = label_text(verdict.id);
  entry.epoch = verdict.epoch.value_or(0);
  entry.is_ranked = verdict.is_ranked;
  entry.game = game_of(verdict);
  entry.result = verdict.result;
  entry.outcome =
      outcome_of(verdict.result, run.levels_solved,
                 is_success(verdict) ? std::optional(run.penalty - par_of(verdict)) : std::nullopt);
  entry.steps = run.steps;
  entry.checked = verdict.checked.states;
  entry.refused = run.refused;
  entry.has_false_statement = has_false_statement(verdict);
  if (run.setup) {
    entry.level_ids = setup_ids_of(verdict).levels;
    entry.is_partial = run.origin == SetupOrigin::replies && !run.complete;
    entry.moves_id = run.moves.text();
  }
  if (const auto& [suite, set] = verdict.place; suite && suite->outline() != nullptr) {
    entry.suite = {suite, suite->outline()};
    if (set != nullptr) std::tie(entry.set, entry.tier) = std::tie(set->number, set->tier);
  }
  return entry;
}

Entry read_entry(const json::Record& line, json::Parser& parser) {
  const Element root = or_throw(parser.parse(line));
  try {
    return entry_in({root, line});
  } catch (const ReadError& error) {
    throw ReadError(error.describe(line));
  }
}

}  // namespace beamcheck
