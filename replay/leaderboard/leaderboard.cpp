#include "replay/leaderboard/leaderboard.hpp"

#include <absl/hash/hash.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <tuple>

namespace beamcheck {
namespace {

void rank_group(Standings& group, int number, bool has_rivals) {
  std::ranges::stable_sort(group, ranks_before, &Standing::figures);
  for (std::size_t i = 0; i < group.size(); ++i) {
    group[i].group = number;
    if (group.size() == 1 && has_rivals) continue;
    const bool is_tied = i > 0 && !ranks_before(group[i - 1].figures, group[i].figures);
    group[i].rank = is_tied ? group[i - 1].rank : static_cast<int>(i) + 1;
  }
}

/// One game's standings in groups, the largest first. An agent with no readable run joins that one.
std::vector<Standings> grouped(Standings rows, const PlayedSetups& setups) {
  std::vector<Standings> groups;
  Standings unreadable;
  std::map<std::set<std::string_view>, std::size_t> index_of;
  for (Standing& row : rows) {
    if (row.attempts.setups_used.empty()) {
      unreadable.push_back(std::move(row));
      continue;
    }
    const auto played = setups.whole_setups_of(row.attempts.setups_used);
    const std::size_t index =
        played ? index_of.emplace(*played, groups.size()).first->second : groups.size();
    if (index == groups.size()) groups.emplace_back();
    groups[index].push_back(std::move(row));
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const Standings& group) { return group.size(); });
  if (groups.empty()) groups.emplace_back();
  std::ranges::move(unreadable, std::back_inserter(groups.front()));
  return groups;
}

Standings ranked_in_groups(Standings rows, const PlayedSetups& setups) {
  std::vector<Standings> groups = grouped(std::move(rows), setups);
  Standings all;
  int number = 0;
  for (Standings& group : groups) {
    rank_group(group, ++number, groups.size() > 1);
    std::ranges::move(group, std::back_inserter(all));
  }
  return all;
}

/// `known` has the attempts that told their set, and `charged` the others too.
SetsStanding standing_on(std::size_t sets, const OutcomesBySet& known,
                         const OutcomesBySet& charged) {
  SetsStanding standing{sets, known.size(), {}, figures_by_set(charged, sets)};
  for (const auto& [set, outcomes] : known) standing.outcomes += outcomes;
  return standing;
}

void weigh_sets(Standing& row, const SuiteOutline& suite,
                const std::map<std::size_t, std::string>& tier_of_set) {
  const OutcomesBySet known = row.attempts.by_set;
  OutcomesBySet& charged = row.attempts.by_set;
  std::size_t unplaced = row.attempts.outcomes.attempts;
  for (const auto& [set, outcomes] : known) unplaced -= outcomes.attempts;
  add_unplaced_failures(charged, suite.sets, unplaced);
  row.suite = standing_on(suite.sets, known, charged);
  row.figures = row.suite->figures;

  std::map<std::string_view, std::pair<OutcomesBySet, OutcomesBySet>> by_tier;
  for (const auto& [set, outcomes] : known) {
    auto& [known_in_tier, charged_in_tier] = by_tier[tier_of_set.at(set)];
    known_in_tier[set] = outcomes;
    charged_in_tier[set] = charged[set];
  }
  for (const auto& [tier, sets] : suite.tiers)
    row.tiers[tier] = standing_on(sets, by_tier[tier].first, by_tier[tier].second);
}

using ByGame = std::map<std::optional<GameKind>, Attempts>;

/// A run whose game cannot be told counts against each that its agent played.
void charge_runs_of_no_game(ByGame& games) {
  if (games.size() < 2 || !games.contains(std::nullopt)) return;
  const Attempts unreadable = games.extract(std::nullopt).mapped();
  for (auto& [game, attempts] : games) attempts += unreadable;
}

template <class... Parts>
bool is_repeat(absl::flat_hash_set<std::size_t>& seen, const Parts&... parts) {
  const std::size_t hash = absl::HashOf(parts...);
  return seen.size() < Leaderboard::most_remembered ? !seen.insert(hash).second
                                                    : seen.contains(hash);
}

/// `-` for what is in none: standard input, or a name such as `<memory>`.
std::string folder_of(const std::string& source) {
  if (source == "-" || (source.starts_with('<') && source.ends_with('>'))) return "-";
  const std::size_t slash = source.rfind('/');
  if (slash == std::string::npos) return ".";
  return source.substr(0, slash + 1);
}

std::filesystem::path normal_folder(const std::string& folder) {
  return (std::filesystem::absolute(folder) / "").lexically_normal().parent_path();
}

}  // namespace

Attempts& Attempts::operator+=(const Attempts& more) {
  outcomes += more.outcomes;
  for (const auto& [set, on_set] : more.by_set) by_set[set] += on_set;
  for (std::size_t i = 0; i < by_result.size(); ++i) by_result[i] += more.by_result[i];
  steps += more.steps;
  checked += more.checked;
  for (const auto& [refusal, times] : more.refused) refused[refusal] += times;
  repeated_ids += more.repeated_ids;
  copies += more.copies;
  false_statements += more.false_statements;
  setups_used.insert(more.setups_used.begin(), more.setups_used.end());
  return *this;
}

void Leaderboard::note_contest(const Entry& run) {
  // An unreadable run may have been given up before its suite was looked at.
  if (!run.game || (!run.suite && run.result == Judgement::Result::unreadable)) return;
  Contest& contest = contests_.try_emplace(*run.game, Contest{run.suite, {}}).first->second;
  const auto held_to = [](const auto& suite) {
    return suite ? fmt::format("the suite {} of {} sets", suite->id, suite->sets) : "no suite";
  };
  if (!contest.suite != !run.suite || (run.suite && run.suite->id != contest.suite->id)) {
    throw ReadError(fmt::format("this run of {} was held to {}, but earlier ones to {}",
                                name(*run.game), held_to(run.suite), held_to(contest.suite)));
  }
  if (!run.set) return;
  contest.tier_of_set.try_emplace(*run.set, run.tier);
  if (contest.tier_of_set.size() > run.suite->sets)
    throw ReadError("the runs are on more sets than there are in " + held_to(run.suite));
}

Leaderboard::Receipt Leaderboard::add(const Entry& run) {
  if (!run.is_ranked) return {};
  note_contest(run);
  const bool is_folder = agent_from_ == AgentFrom::path || run.agent.empty();
  const std::size_t entrant =
      entrants_
          .try_emplace({is_folder, is_folder ? folder_of(run.source) : run.agent}, entrants_.size())
          .first->second;
  const int game = run.game ? static_cast<int>(*run.game) : -1;
  const Receipt receipt{entrant, run.id && is_repeat(id_hashes_, entrant, game, *run.id, run.epoch),
                        run.steps > 0 && !run.moves_id.empty() &&
                            is_repeat(run_hashes_, entrant, run.level_ids, run.moves_id)};

  Attempts& attempts = attempts_[{entrant, run.game}];
  attempts.outcomes += run.outcome;
  if (run.set && run.game) attempts.by_set[*run.set] += run.outcome;
  ++attempts.by_result[static_cast<int>(run.result)];
  attempts.steps += run.steps;
  attempts.checked += run.checked;
  for (const auto& [refusal, times] : run.refused) attempts.refused[refusal] += times;
  if (receipt.repeats_id) ++attempts.repeated_ids;
  if (receipt.is_copy) ++attempts.copies;
  if (run.has_false_statement) ++attempts.false_statements;
  if (!run.suite && !run.level_ids.empty())
    attempts.setups_used.insert(setups_.add(run, attempts.setup_bytes));
  return receipt;
}

// A folder goes by its own name, unless another has it too.
std::vector<std::string> Leaderboard::agent_names() const {
  std::map<std::filesystem::path, std::set<std::filesystem::path>> namesakes;
  for (const auto& [entrant, number] : entrants_) {
    if (!entrant.is_folder) continue;
    const auto folder = normal_folder(entrant.name);
    namesakes[folder.filename()].insert(folder);
  }
  std::vector<std::string> names(entrants_.size());
  for (const auto& [entrant, number] : entrants_) {
    const auto own = entrant.is_folder ? normal_folder(entrant.name).filename() : "";
    names[number] = !own.empty() && namesakes[own].size() == 1 ? own.string() : entrant.name;
  }
  return names;
}

Standings Leaderboard::ranked(GameKind game, Standings rows) const {
  const auto contest = contests_.find(game);
  if (contest == contests_.end() || !contest->second.suite)
    return ranked_in_groups(std::move(rows), setups_);
  const auto& [suite, tier_of_set] = contest->second;
  for (Standing& row : rows) weigh_sets(row, *suite, tier_of_set);
  rank_group(rows, 1, false);
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    rows[i].is_ahead_of_next =
        is_clearly_ahead(rows[i].attempts.by_set, rows[i + 1].attempts.by_set, suite->sets);
  }
  return rows;
}

Standings Leaderboard::standings() const {
  const std::vector<std::string> names = agent_names();
  std::map<std::string, ByGame> by_agent;
  for (const auto& [key, attempts] : attempts_) by_agent[names[key.first]][key.second] += attempts;
  std::map<std::optional<GameKind>, Standings> by_game;
  for (auto& [agent, games] : by_agent) {
    charge_runs_of_no_game(games);
    for (auto& [game, attempts] : games) {
      const Figures figures = pooled_figures(attempts.outcomes);
      by_game[game].push_back({game, agent, std::move(attempts), figures});
    }
  }
  Standings all;
  for (const GameKind game : all_games)
    std::ranges::move(ranked(game, std::move(by_game[game])), std::back_inserter(all));
  std::ranges::move(by_game[std::nullopt], std::back_inserter(all));
  return all;
}

}  // namespace beamcheck
