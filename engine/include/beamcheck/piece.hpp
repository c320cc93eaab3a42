#pragma once

#include <cstdint>

namespace beamcheck {

/// What a cell can hold, as far as a beam can tell. A triangle is named for its right angle.
enum class Piece : std::uint8_t {
  empty,
  slash,
  backslash,
  vertical_mirror,
  horizontal_mirror,
  square,
  black_hole,
  lower_left,
  upper_right,
  lower_right,
  upper_left,
  warp,
};

}  // namespace beamcheck
