#include "replay/report/standings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replay/games/drawing.hpp"
#include "replay/games/game_spec.hpp"
#include "replay/report/csv.hpp"
#include "replay/report/words.hpp"
#include "replay/text/terminal.hpp"
#include "replay/verify/judgement_json.hpp"

namespace beamcheck {
namespace {

template <class Value>
json::Document or_null(const std::optional<Value>& value) {
  return value ? json::Document(*value) : json::Document();
}

bool has_levels(const Standing& standing) {
  return standing.game && spec_of(*standing.game).traits().has_levels;
}

void add_figures(json::Document& out, const Figures& figures, const Standing& standing) {
  out.update({{"completionRate", figures.completion},
              {"completionLow", figures.completion_interval.low},
              {"completionHigh", figures.completion_interval.high},
              {"meanLevelsSolved", nullptr},
              {"meanExcess", nullptr},
              {"meanStrikes", nullptr}});
  if (has_levels(standing)) out["meanLevelsSolved"] = figures.levels_solved;
  if (standing.game)
    out[spec_of(*standing.game).traits().mean_excess_key] = or_null(figures.excess);
}

void add_sets(json::Document& out, const std::optional<SetsStanding>& sets) {
  const auto interval = sets ? sets->figures.excess_interval : std::nullopt;
  out.update({{"excessLow", nullptr},
              {"excessHigh", nullptr},
              {"sets", nullptr},
              {"setsPlayed", nullptr}});
  if (interval) out.update({{"excessLow", interval->low}, {"excessHigh", interval->high}});
  if (sets) out.update({{"sets", sets->sets}, {"setsPlayed", sets->sets_played}});
}

json::Document tiers_json(const Standing& standing) {
  if (!standing.suite) return nullptr;
  json::Document tiers = json::Document::object();
  for (const auto& [tier, sets] : standing.tiers) {
    json::Document out{{"attempts", sets.outcomes.attempts}, {"complete", sets.outcomes.successes}};
    add_figures(out, sets.figures, standing);
    add_sets(out, sets);
    tiers[tier] = std::move(out);
  }
  return tiers;
}

json::Document standing_json(const Standing& standing) {
  const Attempts& attempts = standing.attempts;
  json::Document out{{"game", standing.game ? json::Document(name(*standing.game)) : nullptr},
                     {"agent", standing.agent},
                     {"group", standing.game ? json::Document(standing.group) : nullptr},
                     {"rank", or_null(standing.rank)},
                     {"attempts", attempts.outcomes.attempts}};
  for (const Judgement::Result result : all_results)
    out[name(result)] = attempts.by_result[static_cast<int>(result)];
  out["complete"] = attempts.outcomes.successes;
  add_figures(out, standing.figures, standing);
  out.update({{"steps", attempts.steps},
              {"checked", attempts.checked},
              {"refused", refusal_counts(attempts.refused)},
              {"repeatedIds", attempts.repeated_ids},
              {"falseStatements", attempts.false_statements},
              {"copies", attempts.copies}});
  add_sets(out, standing.suite);
  out["aheadOfNext"] = or_null(standing.is_ahead_of_next);
  out["tiers"] = tiers_json(standing);
  return out;
}

using Cells = std::vector<std::string>;

std::string shown_agent(const Standing& standing) {
  return io::shortened_name(standing.agent, longest_name);
}

Cells figure_headings(const Standing& standing) {
  const std::string_view excess =
      standing.game ? spec_of(*standing.game).traits().excess : "excess";
  return {"complete (95%)", "levels", fmt::format("{}{}", excess, standing.suite ? " (95%)" : "")};
}

Cells figure_cells(const Figures& figures, const Standing& standing) {
  const auto [low, high] = figures.completion_interval;
  std::string excess = figures.excess ? fmt::format("{:.2f}", *figures.excess) : "-";
  if (const auto& interval = figures.excess_interval)
    excess += fmt::format(" ({:.2f}-{:.2f})", interval->low, interval->high);
  return {fmt::format("{:.0f}% ({:.0f}-{:.0f})", 100 * figures.completion, 100 * low, 100 * high),
          has_levels(standing) ? fmt::format("{:.2f}", figures.levels_solved) : "-", excess};
}

std::string sets_cell(const SetsStanding& sets) {
  return fmt::format("{}/{}", sets.sets_played, sets.sets);
}

void append(Cells& cells, const Cells& more) {
  cells.insert(cells.end(), more.begin(), more.end());
}

Cells table_heading(const Standing& standing) {
  Cells cells{"rank", "agent"};
  if (standing.suite) cells.emplace_back("sets");
  cells.emplace_back("attempts");
  for (const Judgement::Result result : all_results) cells.emplace_back(name(result));
  append(cells, figure_headings(standing));
  append(cells, {"checked", "refused"});
  return cells;
}

Cells table_row(const Standing& standing) {
  const Attempts& attempts = standing.attempts;
  Cells cells{standing.rank ? std::to_string(*standing.rank) : "-", shown_agent(standing)};
  if (standing.suite) cells.push_back(sets_cell(*standing.suite));
  cells.push_back(std::to_string(attempts.outcomes.attempts));
  for (const std::size_t count : attempts.by_result) cells.push_back(std::to_string(count));
  append(cells, figure_cells(standing.figures, standing));
  Cells refusals;
  for (const auto& [refusal, count] : attempts.refused)
    refusals.push_back(fmt::format("{} {}", name(refusal), count));
  append(cells, {std::to_string(attempts.checked), fmt::format("{}", fmt::join(refusals, ", "))});
  return cells;
}

std::string aligned(const std::vector<Cells>& table) {
  std::vector<std::size_t> widths(table.front().size());
  for (const Cells& cells : table) {
    for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());
  }
  std::string text;
  for (const Cells& cells : table) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i)
      line += fmt::format("  {:{}}", cells[i], widths[i]);
    text += as_line(line);
  }
  return text;
}

std::string group_title(const Standing& first) {
  if (!first.game) return "Agents of which nothing could be read";
  const std::string_view setup = spec_of(*first.game).traits().setups;
  if (first.suite)
    return fmt::format("{}, on {}", name(*first.game), counted(first.suite->sets, "set"));
  if (!first.rank)
    return fmt::format("{}, not ranked: each played {} that nobody else did", name(*first.game),
                       setup);
  if (first.group > 1)
    return fmt::format("{}, on other {}: not ranked against those above", name(*first.game), setup);
  return std::string(name(*first.game));
}

/// A game's unranked agents are listed together, though each is a group of one.
bool share_a_table(const Standing& one, const Standing& other) {
  return one.game == other.game && (one.group == other.group || (!one.rank && !other.rank));
}

std::string notes_on(const Standing& standing) {
  const Attempts& attempts = standing.attempts;
  std::string notes;
  const auto add = [&](std::size_t count, std::string_view verb, std::string_view noun) {
    if (count == 0) return;
    notes += fmt::format("  note: {} {} {}\n", shown_agent(standing), verb, counted(count, noun));
  };
  add(attempts.repeated_ids, "has", "repeated id");
  add(attempts.copies, "has", "copied run");
  add(attempts.false_statements, "made", "false statement");
  return notes;
}

std::string paired_tests_text(std::span<const Standing> group) {
  std::string text;
  for (std::size_t i = 0; i < group.size() && group[i].is_ahead_of_next; ++i) {
    text += fmt::format("  {} is {}clearly ahead of {}\n", shown_agent(group[i]),
                        *group[i].is_ahead_of_next ? "" : "not ", shown_agent(group[i + 1]));
  }
  return text;
}

std::string tiers_text(std::span<const Standing> group) {
  if (group.front().tiers.empty()) return {};
  std::vector<Cells> table{{"tier", "agent", "sets"}};
  append(table.front(), figure_headings(group.front()));
  for (const auto& [tier, unused] : group.front().tiers) {
    for (const Standing& standing : group) {
      const SetsStanding& sets = standing.tiers.at(tier);
      table.push_back(
          {io::shortened_name(tier, longest_name), shown_agent(standing), sets_cell(sets)});
      append(table.back(), figure_cells(sets.figures, standing));
    }
  }
  return '\n' + aligned(table);
}

std::string group_text(std::span<const Standing> group) {
  std::vector<Cells> table{table_heading(group.front())};
  std::string notes;
  for (const Standing& standing : group) {
    table.push_back(table_row(standing));
    notes += notes_on(standing);
  }
  return fmt::format("\n{}\n{}{}{}{}", group_title(group.front()), aligned(table),
                     paired_tests_text(group), notes, tiers_text(group));
}

}  // namespace

json::Document to_json(const Standings& standings) {
  json::Document rows = json::Document::array();
  for (const Standing& standing : standings) rows.push_back(standing_json(standing));
  return rows;
}

std::string to_csv(const Standings& standings) {
  const json::Document rows = to_json(standings);
  if (rows.empty()) return {};
  json::Document names;
  for (const auto& item : rows.front().items()) names.push_back(item.key());
  std::string text = csv_record(names);
  for (const json::Document& row : rows) text += csv_record(row);
  return text;
}

std::string to_text(const Standings& standings) {
  std::string text;
  for (auto first = standings.begin(), end = first; first != standings.end(); first = end) {
    while (end != standings.end() && share_a_table(*first, *end)) ++end;
    text += group_text({first, end});
  }
  return text;
}

}  // namespace beamcheck
