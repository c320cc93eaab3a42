// A puzzle in the form that the search reads: cells and lasers by number, with neighbours, warps
// and the possible pairs of green lasers worked out once.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "beamcheck/reflection/puzzle.hpp"
#include "engine/reflection/search/piece_set.hpp"

namespace beamcheck::reflection::search {

inline constexpr int max_lasers = 4 * max_side;
inline constexpr int outside = -1;

/// Bit n stands for laser n.
using LaserSet = std::uint64_t;

constexpr LaserSet only_laser(int laser) { return LaserSet{1} << laser; }

struct Cell {
  Position at;
  int exit = 0;            ///< The cell that a beam leaves from: this one, or the other warp.
  int cost = 1;            ///< What it adds to a beam's length.
  PerHeading<int> next{};  ///< Where a beam that entered here goes, by its heading; or `outside`.

  [[nodiscard]] bool is_warp() const { return cost == 2; }
};

struct Laser {
  int cell = 0;  ///< The first that it enters.
  Heading heading = Heading::up;
  Colour colour = Colour::green;

  /// The cells that it enters, without a yellow laser's way back.
  int reach = 0;

  /// For a green laser, those that could be its other end.
  LaserSet partners = 0;
};

struct Layout {
  /// Nothing, if a glance at the clues or the icon list shows that no board fits.
  static std::optional<Layout> of(const Puzzle& puzzle);

  [[nodiscard]] int cell_count() const { return static_cast<int>(cells.size()); }
  [[nodiscard]] int laser_count() const { return static_cast<int>(lasers.size()); }

  /// False if no beam could go from one cell to the other in just so many steps.
  [[nodiscard]] bool may_link(int from, int to, int steps) const {
    const Position start = cells[from].at;
    const Position end = cells[to].at;
    // A detour adds an even number of steps, and so do two more jumps.
    const auto fits = [steps](int least) { return least <= steps && (steps - least) % 2 == 0; };
    if (fits(distance(start, end))) return true;
    if (!warps) return false;
    const auto [one, other] = *warps;
    return fits(distance(start, one) + 1 + distance(other, end)) ||
           fits(distance(start, other) + 1 + distance(one, end));
  }

  std::vector<Cell> cells;  ///< Row-major.
  std::vector<Laser> lasers;
  Warps warps;
  std::optional<PerFilling<int>> stock;  ///< With an icon list, how many cells hold each filling.

 private:
  static int distance(Position from, Position to) {
    return std::abs(from.row - to.row) + std::abs(from.col - to.col);
  }
};

}  // namespace beamcheck::reflection::search
