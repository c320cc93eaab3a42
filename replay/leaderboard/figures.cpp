#include "replay/leaderboard/figures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>
#include <vector>

namespace beamcheck {
namespace {

using statistics::Sample;

double ratio(std::size_t part, std::size_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

double share_of(const Outcomes& set) { return ratio(set.successes, set.attempts); }
double levels_of(const Outcomes& set) { return ratio(set.levels_solved, set.attempts); }
double excess_of(const Outcomes& set) { return ratio(set.excess, set.successes); }

/// Lower is better. It is rounded, since equal means may be summed in different orders.
std::array<double, 3> rank_key(const Figures& figures) {
  std::array key{-figures.completion, -figures.levels_solved, figures.excess.value_or(0)};
  for (double& measure : key) measure = std::round(measure * 1e10);
  return key;
}

Sample leads_over_all_sets(const OutcomesBySet& one, const OutcomesBySet& other, std::size_t sets,
                           double (*measure)(const Outcomes&)) {
  std::map<std::size_t, double> leads;
  for (const auto& [set, outcomes] : one) leads[set] += measure(outcomes);
  for (const auto& [set, outcomes] : other) leads[set] -= measure(outcomes);
  Sample sample;
  for (const auto& [set, lead] : leads) sample.add(lead);
  sample.pad_to(sets);
  return sample;
}

Sample leads_in_excess(const OutcomesBySet& one, const OutcomesBySet& other) {
  Sample sample;
  for (const auto& [set, outcomes] : one) {
    const auto rival = other.find(set);
    if (outcomes.successes > 0 && rival != other.end() && rival->second.successes > 0)
      sample.add(excess_of(rival->second) - excess_of(outcomes));
  }
  return sample;
}

}  // namespace

Outcomes& Outcomes::operator+=(const Outcomes& more) {
  attempts += more.attempts;
  successes += more.successes;
  levels_solved += more.levels_solved;
  excess += more.excess;
  return *this;
}

Figures pooled_figures(const Outcomes& outcomes) {
  const double share = share_of(outcomes);
  return {share, statistics::wilson(share, static_cast<double>(outcomes.attempts)),
          levels_of(outcomes),
          outcomes.successes > 0 ? std::optional(excess_of(outcomes)) : std::nullopt, std::nullopt};
}

Figures figures_by_set(const OutcomesBySet& played, std::size_t sets) {
  Sample shares;
  Sample levels;
  Sample excess;
  Sample weights;  // Of one attempt within its set.
  for (const auto& [set, outcomes] : played) {
    shares.add(share_of(outcomes));
    levels.add(levels_of(outcomes));
    weights.add(ratio(1, outcomes.attempts));
    if (outcomes.successes > 0) excess.add(excess_of(outcomes));
  }
  shares.pad_to(sets);
  levels.pad_to(sets);
  // Even if every attempt were independent, many on one set would say little of the others.
  const auto all = static_cast<double>(shares.size());
  const auto known = static_cast<double>(played.size());
  const double total_weight = all - known + (played.empty() ? 0 : known * weights.mean());
  Figures figures{shares.mean(), statistics::of_shares(shares, all * all / total_weight),
                  levels.mean(), std::nullopt, statistics::of_mean(excess)};
  if (excess.size() > 0) figures.excess = excess.mean();
  if (auto& interval = figures.excess_interval) interval->low = std::max(interval->low, 0.0);
  return figures;
}

void add_unplaced_failures(OutcomesBySet& played, std::size_t sets, std::size_t failures) {
  const std::size_t unplayed = sets - std::min(sets, played.size());
  if (failures <= unplayed || played.empty()) return;
  const auto cost = [](const Outcomes& set) {
    return share_of(set) - ratio(set.successes, set.attempts + 1);
  };
  std::priority_queue<std::pair<double, std::size_t>> dearest;
  for (const auto& [set, outcomes] : played) dearest.emplace(cost(outcomes), set);
  for (; failures > unplayed; --failures) {
    const std::size_t set = dearest.top().second;
    dearest.pop();
    ++played[set].attempts;
    dearest.emplace(cost(played[set]), set);
  }
}

bool ranks_before(const Figures& one, const Figures& other) {
  return rank_key(one) < rank_key(other);
}

bool is_clearly_ahead(const OutcomesBySet& one, const OutcomesBySet& other, std::size_t sets) {
  const auto key = rank_key(figures_by_set(one, sets));
  const auto other_key = rank_key(figures_by_set(other, sets));
  if (key >= other_key) return false;
  if (key[0] != other_key[0]) return is_above_zero(leads_over_all_sets(one, other, sets, share_of));
  if (key[1] != other_key[1])
    return is_above_zero(leads_over_all_sets(one, other, sets, levels_of));
  return is_above_zero(leads_in_excess(one, other));
}

}  // namespace beamcheck
