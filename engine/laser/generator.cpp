// Scatters scenery, then asks what it costs to steer the beam to each place: any place that costs
// exactly the par can be the target. Until one does, it keeps each change of a cell that makes the
// places no cheaper.

#include "beamcheck/laser/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/laser/routes.hpp"
#include "engine/optics/border.hpp"
#include "engine/optics/random_position.hpp"

namespace beamcheck::laser {
namespace {

constexpr std::array scenery{Cell::wall, Cell::wall,        Cell::wall,
                             Cell::wall, Cell::fixed_slash, Cell::fixed_backslash};

/// A level that has no target yet.
struct Draft {
  Grid<Cell> cells;
  Ray source;
};

/// How many edits it takes to reach the places where a draft's target could go.
struct TargetCosts {
  std::vector<Position> at_par;
  std::vector<Ray> costliest_route;
  // The sum of the costs' cubes, which moves when the maximum doesn't.
  std::int64_t difficulty = 0;
};

Ray random_source(Random& random, Size size) {
  const Position at = random_position(random, size);
  const Heading heading = random.pick(all_headings);
  Ray source{at, heading};
  if (random.one_in(5)) return source;
  while (size.contains(source.from)) source.from = neighbour(source.from, opposite(heading));
  return source;
}

/// A higher par needs a more crowded grid, short of the crowding that cuts it into islands.
Draft scatter(Random& random, Size size, int par) {
  const int percent = std::min(12 + 30 * par / (size.rows + size.cols), 40);
  Draft draft{Grid<Cell>(size, Cell::empty), random_source(random, size)};
  for (Cell& cell : draft.cells.cells()) {
    if (random.below(100) < percent) cell = random.pick(scenery);
  }
  if (size.contains(draft.source.from)) draft.cells[draft.source.from] = Cell::source;
  return draft;
}

/// For a place that a route leads to, which is never back out to the source.
bool takes_target(const Draft& draft, Position at) {
  const Size size = draft.cells.size();
  if (size.contains(at)) return draft.cells[at] == Cell::empty;
  return inward(size, at).has_value();
}

TargetCosts target_costs(const Draft& draft, int par) {
  const Routes routes(draft.cells, draft.source);
  const Size size = draft.cells.size();
  TargetCosts result;
  std::pair<int, Position> costliest{-1, {}};
  for (int row = -1; row <= size.rows; ++row) {
    for (int col = -1; col <= size.cols; ++col) {
      const Position at{row, col};
      const std::optional<int> cost = routes.cost_to(at);
      if (!cost || !takes_target(draft, at)) continue;
      if (*cost == par) result.at_par.push_back(at);
      if (*cost > costliest.first) costliest = {*cost, at};
      result.difficulty += std::int64_t{*cost} * *cost * *cost;
    }
  }
  if (costliest.first >= 0) result.costliest_route = routes.route_to(costliest.second);
  return result;
}

/// Changes one cell, half of the time on the costliest route, where a change matters most.
Draft mutated(Random& random, Draft draft, const std::vector<Ray>& costliest_route) {
  const bool on_route = !costliest_route.empty() && random.one_in(2);
  const Position at =
      on_route ? random.pick(costliest_route).from : random_position(random, draft.cells.size());
  Cell& cell = draft.cells[at];
  if (cell == Cell::source) return draft;
  cell = cell == Cell::empty || random.one_in(3) ? random.pick(scenery) : Cell::empty;
  return draft;
}

/// The further from the source of two candidates, so that the level uses its grid.
Position pick_target(Random& random, const std::vector<Position>& candidates, Position source) {
  const auto distance = [source](Position at) {
    return std::abs(at.row - source.row) + std::abs(at.col - source.col);
  };
  const Position first = random.pick(candidates);
  const Position second = random.pick(candidates);
  return distance(second) > distance(first) ? second : first;
}

tl::expected<Board, std::string> finish(const Draft& draft, Position target) {
  std::vector<std::string> rows(draft.cells.size().rows);
  for_each_position(draft.cells.size(),
                    [&](Position at) { rows[at.row] += glyph(draft.cells[at]); });
  return Board::parse(std::vector<std::string_view>(rows.begin(), rows.end()), draft.source,
                      target);
}

/// Climbs from a fresh draft until it reaches the par, stalls or has spent `searches_left`.
std::optional<Board> climb(Random& random, Size size, int par, int& searches_left) {
  Draft draft = scatter(random, size, par);
  TargetCosts best = target_costs(draft, par);
  --searches_left;
  // A beam that is shut in at the start is not worth digging out.
  const int patience = best.difficulty < size.cells() / 2 ? 0 : 8 * size.cells();
  for (int stalled = 0; best.at_par.empty(); ++stalled, --searches_left) {
    if (stalled >= patience || searches_left <= 0) return std::nullopt;
    Draft changed = mutated(random, draft, best.costliest_route);
    TargetCosts next = target_costs(changed, par);
    if (next.difficulty < best.difficulty) continue;
    if (next.difficulty > best.difficulty) stalled = 0;
    draft = std::move(changed);
    best = std::move(next);
  }
  return finish(draft, pick_target(random, best.at_par, draft.source.from)).value();
}

int modest_par(Random& random, Size size) {
  const int most =
      std::min({1 + (size.rows + size.cols) / 4, 2 * std::min(size.rows, size.cols), 8});
  return most - random.below(most / 2 + 1);
}

}  // namespace

tl::expected<Board, std::string> generate(Random& random, Size size, std::optional<int> par) {
  if (std::min(size.rows, size.cols) < 1 || std::max(size.rows, size.cols) > max_side) {
    return tl::unexpected(
        fmt::format("a grid is 1x1 to {0}x{0}, not {1}x{2}", max_side, size.rows, size.cols));
  }
  const int wanted = par ? *par : modest_par(random, size);
  if (wanted < 0 || wanted > size.cells()) {
    return tl::unexpected(
        fmt::format("no {}x{} level has par {}: par runs from 0 to at most one edit for each cell",
                    size.rows, size.cols, wanted));
  }
  // Counted in work rather than time, so that a seed gives the same answer on every machine.
  int searches_left = std::min(50'000, 20'000'000 / size.cells());
  while (searches_left > 0) {
    if (std::optional<Board> board = climb(random, size, wanted, searches_left)) return *board;
  }
  return tl::unexpected(fmt::format(
      "found no {}x{} level with par {}; try a lower par, a larger grid or another seed", size.rows,
      size.cols, wanted));
}

}  // namespace beamcheck::laser
