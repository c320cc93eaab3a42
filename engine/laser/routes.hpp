#pragma once

#include <optional>
#include <vector>

#include "beamcheck/grid.hpp"
#include "beamcheck/laser/cell.hpp"

namespace beamcheck::laser {

/// The cheapest ways to steer a beam to each cell and to each spot just outside the grid, at a cost
/// of 1 wherever a cell must change.
///
/// The search forgets what a route has done to the cells behind it, so a route could ask two things
/// of one cell. The best by (cost, length) never does, because turning straight from the first
/// visit into the second one's exit would be shorter and no dearer. The exception is an exit that
/// leads back the way the beam came. Such a route retraces its steps to the source, so it is barred
/// there.
class Routes {
 public:
  /// With a `goal`, the search stops on reaching it, and knows nothing of dearer places.
  Routes(const Grid<Cell>& cells, Ray source, std::optional<Position> goal = std::nullopt);

  [[nodiscard]] std::optional<int> cost_to(Position place) const;

  /// The beam as it leaves each cell after the source, on its best route to a place that has a
  /// cost.
  [[nodiscard]] std::vector<Ray> route_to(Position place) const;

 private:
  static constexpr int none = -1;

  /// A beam as it enters a place.
  struct Arrival {
    Position at;
    Heading heading;
    int cost;
    int length;
    int previous;  // Indexes `arrivals_`.
  };
  class Frontier;

  struct Place {
    int best = none;  // Indexes `arrivals_`.
    unsigned headings_seen = 0;
  };

  /// `places_` has a border, for the spots outside the grid.
  static Position bordered(Position at) { return {at.row + 1, at.col + 1}; }

  [[nodiscard]] bool seen(Position at, Heading heading) const;
  void settle(const Arrival& arrival);
  void branch_from_last(Cell cell, Frontier& frontier) const;

  std::vector<Arrival> arrivals_;
  Grid<Place> places_;
};

}  // namespace beamcheck::laser
