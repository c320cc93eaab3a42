#pragma once

#include <optional>

#include "beamcheck/geometry.hpp"

namespace beamcheck {

/// The heading that leads into the grid from a spot just outside one of its edges. There is none
/// from inside, from a corner or from further away.
constexpr std::optional<Heading> inward(Size size, Position spot) {
  const bool beside_a_row = spot.row >= 0 && spot.row < size.rows;
  const bool beside_a_col = spot.col >= 0 && spot.col < size.cols;
  if (beside_a_col && spot.row == -1) return Heading::down;
  if (beside_a_col && spot.row == size.rows) return Heading::up;
  if (beside_a_row && spot.col == -1) return Heading::right;
  if (beside_a_row && spot.col == size.cols) return Heading::left;
  return std::nullopt;
}

}  // namespace beamcheck
