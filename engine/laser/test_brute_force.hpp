#pragma once

// What tests and fuzzers hold the solver to.

#include <algorithm>

#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/reference_tracer.hpp"

namespace beamcheck::laser {

inline constexpr int unsolvable = 1000;

/// Tries all three contents of every editable cell from the `first` on. One edit turns any of the
/// three into any other.
inline int brute_force(Board& board, int first = 0) {
  const Size size = board.size();
  if (first == size.cells()) return reference_trace(board).end == BeamEnd::target ? 0 : unsolvable;
  const Position at{first / size.cols, first % size.cols};
  const Cell before = board[at];
  int fewest = brute_force(board, first + 1);
  if (!is_editable(before)) return fewest;
  for (const Cell cell : {Cell::empty, Cell::slash, Cell::backslash}) {
    if (cell == before) continue;
    board.set(at, cell);
    fewest = std::min(fewest, 1 + brute_force(board, first + 1));
  }
  board.set(at, before);
  return fewest;
}

}  // namespace beamcheck::laser
