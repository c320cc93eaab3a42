#pragma once

#include <algorithm>
#include <span>

#include "beamcheck/laser/board.hpp"

namespace beamcheck::laser {

/// The least size that both fit.
constexpr Size enclosing(Size one, Size other) {
  return {std::max(one.rows, other.rows), std::max(one.cols, other.cols)};
}

/// The least size that every board fits.
inline Size frame_of(std::span<const Board> boards) {
  Size frame;
  for (const Board& board : boards) frame = enclosing(frame, board.size());
  return frame;
}

}  // namespace beamcheck::laser
