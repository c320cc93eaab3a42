#include "engine/reflection/search/layout.hpp"

#include "engine/reflection/edges.hpp"

namespace beamcheck::reflection::search {
namespace {

int number_of(Position at, Size size) {
  return size.contains(at) ? at.row * size.cols + at.col : outside;
}

std::vector<Cell> cells_of(Size size, const Warps& warps) {
  std::vector<Cell> cells;
  cells.reserve(size.cells());
  for_each_position(size, [&](Position at) {
    Position exit = at;
    if (warps && at == warps->front()) exit = warps->back();
    if (warps && at == warps->back()) exit = warps->front();
    Cell cell{.at = at, .exit = number_of(exit, size), .cost = exit == at ? 1 : 2};
    for (const Heading out : all_headings) cell.next[out] = number_of(neighbour(exit, out), size);
    cells.push_back(cell);
  });
  return cells;
}

/// Nothing, if no board could give this clue.
std::optional<Laser> laser_for(Edge edge, Clue clue, Size size) {
  const bool yellow = clue.colour() == Colour::yellow;
  if (yellow && clue.length() % 2 == 0) return std::nullopt;
  const int reach = yellow ? (clue.length() + 1) / 2 : clue.length();
  // Until it turns back, a beam crosses each side of a cell once at most.
  if (reach < 1 || reach > 4 * size.cells()) return std::nullopt;
  const Ray ray = laser_from(edge, size.rows);
  return Laser{number_of(neighbour(ray.from, ray.heading), size), ray.heading, clue.colour(),
               reach};
}

/// Fails if the green lasers of some length cannot be paired off.
bool find_partners(std::vector<Laser>& lasers) {
  const int count = static_cast<int>(lasers.size());
  for (int one = 0; one < count; ++one) {
    Laser& laser = lasers[one];
    if (laser.colour != Colour::green) continue;
    for (int other = one + 1; other < count; ++other) {
      if (lasers[other].colour != Colour::green || lasers[other].reach != laser.reach) continue;
      laser.partners |= only_laser(other);
      lasers[other].partners |= only_laser(one);
    }
    if (std::popcount(laser.partners) % 2 == 0) return false;
  }
  return true;
}

/// Nothing, if the icons do not fit.
std::optional<PerFilling<int>> stock_for(const IconList& icons, int open_cells) {
  PerFilling<int> stock{};
  int& empty = stock[static_cast<int>(Piece::empty)] = open_cells;
  for (int digit = 0; digit < icon_kinds; ++digit) {
    const int count = icons.by_digit[digit];
    if (count < 0 || count > empty) return std::nullopt;
    stock[static_cast<int>(icon_for_digit(digit))] = count;
    empty -= count;
  }
  return stock;
}

}  // namespace

std::optional<Layout> Layout::of(const Puzzle& puzzle) {
  const Size size = puzzle.blank.size();
  Layout layout;
  layout.warps = puzzle.blank.warps();
  layout.cells = cells_of(size, layout.warps);
  layout.lasers.reserve(max_lasers);
  for (const Edge edge : edges_of(size.rows)) {
    const std::optional<Laser> laser = laser_for(edge, puzzle.clues[edge], size);
    if (!laser) return std::nullopt;
    layout.lasers.push_back(*laser);
  }
  if (!find_partners(layout.lasers)) return std::nullopt;
  if (puzzle.icons) {
    layout.stock = stock_for(*puzzle.icons, size.cells() - (layout.warps ? 2 : 0));
    if (!layout.stock) return std::nullopt;
  }
  return layout;
}

}  // namespace beamcheck::reflection::search
