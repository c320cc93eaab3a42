#pragma once

#include "beamcheck/geometry.hpp"
#include "beamcheck/random.hpp"

namespace beamcheck {

constexpr Position random_position(Random& random, Size size) {
  const int row = random.below(size.rows);
  return {row, random.below(size.cols)};
}

}  // namespace beamcheck
