#pragma once

#include <span>

#include "beamcheck/reflection/clues.hpp"

namespace beamcheck::reflection::detail {

/// How boards and clues lie in memory, which only the tuned code may know.
struct Storage {
  /// Row-major with no gaps, and then empty to the end.
  static std::span<const Piece, max_cells> of(const Board& board) { return board.cells_; }
  static std::span<Piece, max_cells> of(Board& board) { return board.cells_; }

  /// In listed order with no gaps, and then zero to the end.
  static std::span<Clue, 4 * max_side> of(Clues& clues) { return clues.clues_; }
};

}  // namespace beamcheck::reflection::detail
