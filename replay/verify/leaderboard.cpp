#include "replay/verify/leaderboard.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <tuple>

#include "replay/games/game_spec.hpp"

namespace beamcheck {
namespace {

double ratio(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// Lower is better. Where par is not known, the same setups have the same par.
auto rank_key(const Standing& standing) {
  const Attempts& attempts = standing.attempts;
  const double mean_penalty =
      attempts.successes == 0 ? 0 : ratio(attempts.penalty, attempts.successes);
  return std::tuple(-standing.completion(), -standing.mean_levels_solved().value_or(0),
                    standing.mean_excess().value_or(mean_penalty));
}

void rank_group(Standings& group, int number, bool has_rivals) {
  std::ranges::stable_sort(group, {}, rank_key);
  for (std::size_t i = 0; i < group.size(); ++i) {
    group[i].group = number;
    if (group.size() == 1 && has_rivals) continue;
    const bool is_tied = i > 0 && rank_key(group[i]) == rank_key(group[i - 1]);
    group[i].rank = is_tied ? group[i - 1].rank : static_cast<int>(i) + 1;
  }
}

/// One game's standings in groups, the largest first.
std::vector<Standings> grouped(const Standings& standings, const PlayedSetups& setups) {
  std::vector<Standings> groups;
  std::map<std::set<std::string_view>, std::size_t> index_of;
  for (const Standing& standing : standings) {
    const auto played = setups.identities_of(standing.attempts.setups_used);
    const std::size_t index =
        played ? index_of.emplace(*played, groups.size()).first->second : groups.size();
    if (index == groups.size()) groups.emplace_back();
    groups[index].push_back(standing);
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const Standings& group) { return group.size(); });
  return groups;
}

using ByGame = std::map<std::optional<GameKind>, Attempts>;

/// What could not be read has no game, so it counts against the one that the agent played most.
void charge_unreadable(ByGame& games) {
  if (games.size() < 2 || !games.contains(std::nullopt)) return;
  const Attempts unreadable = games.extract(std::nullopt).mapped();
  std::ranges::max_element(games, {}, [](const auto& game) { return game.second.count; })->second +=
      unreadable;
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
  count += more.count;
  for (std::size_t i = 0; i < by_result.size(); ++i) by_result[i] += more.by_result[i];
  successes += more.successes;
  levels_solved += more.levels_solved;
  penalty += more.penalty;
  par = par && more.par ? std::optional(*par + *more.par) : std::nullopt;
  steps += more.steps;
  checked += more.checked;
  for (const auto& [refusal, times] : more.refused) refused[refusal] += times;
  repeated_ids += more.repeated_ids;
  false_statements += more.false_statements;
  setups_used.insert(more.setups_used.begin(), more.setups_used.end());
  return *this;
}

double Standing::completion() const { return ratio(attempts.successes, attempts.count); }

std::array<double, 2> Standing::completion_interval() const {
  constexpr double z = 1.959963984540054;
  const auto n = static_cast<double>(attempts.count);
  const double p = completion();
  const double centre = p + z * z / (2 * n);
  const double spread = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n));
  const double scale = 1 + z * z / n;
  return {std::clamp((centre - spread) / scale, 0.0, p),
          std::clamp((centre + spread) / scale, p, 1.0)};
}

std::optional<double> Standing::mean_levels_solved() const {
  if (!game || !spec_of(*game).traits().has_levels) return std::nullopt;
  return ratio(attempts.levels_solved, attempts.count);
}

std::optional<double> Standing::mean_excess() const {
  if (attempts.successes == 0 || !attempts.par) return std::nullopt;
  return ratio(attempts.penalty - *attempts.par, attempts.successes);
}

Leaderboard::Entrant Leaderboard::entrant_of(const Judgement& verdict) const {
  std::string label = agent_from_ == AgentFrom::log ? label_text(verdict.agent) : "";
  return label.empty() ? Entrant{true, folder_of(*verdict.source)}
                       : Entrant{false, std::move(label)};
}

bool Leaderboard::is_repeat(const Entrant& entrant, const Judgement& verdict) {
  if (verdict.id.is_null()) return false;
  const std::string_view game = verdict.run.setup ? name(game_of(*verdict.run.setup)) : "";
  const std::size_t hash = std::hash<std::string>()(entrant.name + '\0' + std::string(game) + '\0' +
                                                    label_text(verdict.id) + '\0' +
                                                    std::to_string(verdict.epoch.value_or(0)));
  return id_hashes_.size() < most_ids ? !id_hashes_.insert(hash).second : id_hashes_.contains(hash);
}

void Leaderboard::add(const Judgement& verdict) {
  using enum Verdict::Result;
  const Run& run = verdict.run;
  const Entrant entrant = entrant_of(verdict);
  Attempts& attempts =
      attempts_[{entrant, run.setup ? std::optional(game_of(*run.setup)) : std::nullopt}];
  ++attempts.count;
  ++attempts.by_result[static_cast<int>(verdict.result)];
  if (is_repeat(entrant, verdict)) ++attempts.repeated_ids;
  if (has_false_statement(verdict)) ++attempts.false_statements;
  if (!run.setup) return;
  attempts.steps += run.steps;
  attempts.checked += verdict.checked.states;
  for (const auto& [refusal, times] : run.refused) attempts.refused[refusal] += times;
  const PlayedSetups::Use use = setups_.add(run, attempts.setup_bytes);
  attempts.setups_used.insert(use);
  if (verdict.result != mismatch) attempts.levels_solved += run.levels_solved;
  if (verdict.result != pass || !run.complete) return;
  ++attempts.successes;
  attempts.penalty += run.penalty;
  const auto par = attempts.par ? setups_.par(use, run) : std::nullopt;
  attempts.par = par ? std::optional(*attempts.par + *par) : std::nullopt;
}

// A folder goes by its own name, unless another has it too.
std::map<Leaderboard::Entrant, std::string> Leaderboard::agent_names() const {
  std::map<std::filesystem::path, std::set<std::filesystem::path>> namesakes;
  for (const auto& [key, attempts] : attempts_) {
    if (!key.first.is_folder) continue;
    const auto folder = normal_folder(key.first.name);
    namesakes[folder.filename()].insert(folder);
  }
  std::map<Entrant, std::string> names;
  for (const auto& [key, attempts] : attempts_) {
    const Entrant& entrant = key.first;
    const auto own = entrant.is_folder ? normal_folder(entrant.name).filename() : "";
    names[entrant] = !own.empty() && namesakes[own].size() == 1 ? own.string() : entrant.name;
  }
  return names;
}

Standings Leaderboard::standings() const {
  const auto names = agent_names();
  std::map<std::string, ByGame> by_agent;
  for (const auto& [key, attempts] : attempts_)
    by_agent[names.at(key.first)][key.second] += attempts;
  std::map<std::optional<GameKind>, Standings> by_game;
  for (auto& [agent, games] : by_agent) {
    charge_unreadable(games);
    for (const auto& [game, attempts] : games)
      by_game[game].push_back({game, agent, attempts, 0, {}});
  }
  Standings all;
  for (const GameKind game : all_games) {
    std::vector<Standings> groups = grouped(by_game[game], setups_);
    int number = 0;
    for (Standings& group : groups) {
      rank_group(group, ++number, groups.size() > 1);
      all.insert(all.end(), group.begin(), group.end());
    }
  }
  all.insert(all.end(), by_game[std::nullopt].begin(), by_game[std::nullopt].end());
  return all;
}

}  // namespace beamcheck
