#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "replay/leaderboard/statistics.hpp"

// From an agent's outcomes to the figures that rank it.

namespace beamcheck {

/// Sums over some attempts. A success is one that passes and is complete.
struct Outcomes {
  std::size_t attempts = 0;
  std::size_t successes = 0;
  std::size_t levels_solved = 0;  ///< In the attempts whose claims hold.
  std::size_t excess = 0;         ///< Of the successes: edits beyond par, or strikes.

  Outcomes& operator+=(const Outcomes& more);
};

/// For the sets of a suite that were played, by number.
using OutcomesBySet = std::map<std::size_t, Outcomes>;

struct Figures {
  double completion = 0;
  statistics::Interval completion_interval;
  double levels_solved = 0;
  std::optional<double> excess;                         ///< None without a success.
  std::optional<statistics::Interval> excess_interval;  ///< Only over sets.
};

/// Each attempt weighs the same.
Figures pooled_figures(const Outcomes& outcomes);

/// Each of `sets` weighs the same, and one that was not played is failed.
Figures figures_by_set(const OutcomesBySet& played, std::size_t sets);

/// Adds failed attempts whose set is not known. One stands for each set that was not played, and
/// the rest go where they cost most, so that hiding a loss does not pay.
void add_unplaced_failures(OutcomesBySet& played, std::size_t sets, std::size_t failures);

/// By completion, then levels solved, then excess.
bool ranks_before(const Figures& one, const Figures& other);

/// Whether the measure that ranks one before the other does so by more than chance.
bool is_clearly_ahead(const OutcomesBySet& one, const OutcomesBySet& other, std::size_t sets);

}  // namespace beamcheck
