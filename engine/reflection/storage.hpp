#pragma once

#include <cstdint>

#include "beamcheck/reflection/clues.hpp"

namespace beamcheck::reflection::detail {

/// How boards and clues lie in memory, which only the tuned code may know.
struct Storage {
  /// A clue is a word with the colour in its lowest bits, and the length above them.
  static constexpr int colour_width = 2;
  static constexpr int one_cell = 1 << colour_width;

  /// Row-major with no gaps, and then empty up to `max_cells`.
  static const std::uint8_t* cells(const Board& board) {
    return reinterpret_cast<const std::uint8_t*>(board.cells_.data());
  }

  static Piece* pieces(Board& board) { return board.cells_.data(); }

  /// In listed order with no gaps, and then zero.
  static std::uint16_t* words(Clues& clues) {
    return reinterpret_cast<std::uint16_t*>(clues.clues_.data());
  }

  static int& side(Clues& clues) { return clues.side_; }
};

}  // namespace beamcheck::reflection::detail
