#include "replay/report/html/roster.hpp"

#include <fmt/format.h>

#include "replay/report/standings.hpp"
#include "replay/text/terminal.hpp"
#include "replay/verify/judgement_json.hpp"

namespace beamcheck::html {

std::size_t Roster::add(Entrant entrant, const Judgement& verdict) {
  Record& record = records_[entrant];
  if (is_success(verdict))
    ++record.spreads[game_of(*verdict.run.setup)][verdict.run.penalty - par_of(verdict)];
  return record.by_result[static_cast<int>(verdict.result)]++;
}

void Roster::name_agents(const Leaderboard& leaderboard) {
  names_ = leaderboard.agent_names();
  for (const auto& [entrant, record] : records_) {
    if (!entrant) continue;
    Agent& agent = agents_[names_[*entrant]];
    for (const std::size_t runs : record.by_result) agent.runs += runs;
    for (const auto& [game, spread] : record.spreads) {
      for (const auto& [excess, runs] : spread) agent.spreads[game][excess] += runs;
    }
  }
}

json::Document Roster::standings(Standings all, std::size_t most) {
  const std::size_t total = all.size();
  all.resize(std::min(total, most));
  json::Document rows = to_json(all);
  for (std::size_t i = 0; i < all.size(); ++i) {
    json::Document& row = rows[i];
    row["agent"] = shown_name_of(all[i].agent);
    row["spread"] = agents_[all[i].agent].spreads[all[i].game];
    json::Document tiers = json::Document::array();
    for (const auto& [tier, sets] : all[i].tiers) {
      tiers.push_back(row["tiers"][tier]);
      tiers.back()["tier"] = io::printable(tier);
    }
    row["tiers"] = std::move(tiers);
  }
  return {{"total", total}, {"rows", rows}};
}

json::Document Roster::shown_name(Entrant entrant) {
  return entrant ? json::Document(shown_name_of(names_[*entrant])) : nullptr;
}

const std::string& Roster::shown_name_of(const std::string& agent) {
  constexpr std::size_t longest = 200;
  auto& [runs, spreads, shown] = agents_[agent];
  if (!shown.empty()) return shown;
  shown = io::shortened_name(agent, longest);
  while (!runs_by_shown_name_.emplace(shown, runs).second)
    shown += fmt::format(" ({})", runs_by_shown_name_.size() + 1);
  return shown;
}

json::Document Roster::shown_agents() const {
  json::Document pairs = json::Document::array();
  for (const auto& [name, runs] : runs_by_shown_name_)
    pairs.push_back(json::Document::array({name, runs}));
  return pairs;
}

}  // namespace beamcheck::html
