#pragma once

// Making and editing the masks that the tuned tracers jump over.
//
// A beam here never turns back, so when it meets an inside source along the source's own axis it
// has its first heading: a loop. The masks have a wall there, and nothing across that axis. Every
// obstacle therefore ends the beam or turns it, and its jumps alternate between rows and columns.

#include <algorithm>
#include <array>
#include <cstdint>

#include "beamcheck/laser/board.hpp"
#include "engine/laser/cell_kinds.hpp"

namespace beamcheck::laser::detail {

/// By glyph, the bit that a cell has in each mask.
inline constexpr auto bits_by_glyph = [] {
  std::array<Line<std::uint8_t>, 128> bits{};
  for (std::size_t byte = 0; byte < bits.size(); ++byte) {
    const Piece piece = piece_of(static_cast<Cell>(byte));
    bits[byte] = {piece != Piece::empty && piece != Piece::backslash,
                  piece != Piece::empty && piece != Piece::slash};
  }
  return bits;
}();

/// Writes the cell at `offset`, from 0, into the two masks of a line.
template <class Word>
constexpr void put(Word& slashes, Word& backslashes, int offset, Cell cell) {
  const auto with = [offset](std::uint64_t mask, std::uint64_t bit) {
    return static_cast<Word>((mask & ~(std::uint64_t{1} << offset)) | bit << offset);
  };
  const Line<std::uint8_t> bits = bits_by_glyph[glyph(cell)];
  slashes = with(slashes, bits.slashes);
  backslashes = with(backslashes, bits.backslashes);
}

template <class Word>
constexpr void put(Line<Word>& line, int offset, Cell cell) {
  put(line.slashes, line.backslashes, offset, cell);
}

/// Where the columns begin among the lines.
constexpr int first_column(const auto& lines) { return static_cast<int>(lines.size() / 2); }

/// A position on a board as one in its masks, or the reverse.
constexpr Position oriented(Position at, int transposed) {
  const int swap = (at.row ^ at.col) & transposed;
  return {at.row ^ swap, at.col ^ swap};
}

template <class Word>
constexpr void set(LineMasks<Word>& masks, Position on_board, Cell cell) {
  const auto [row, col] = oriented(on_board, masks.outline.transposed);
  put(masks.lines[row], col, cell);
  put(masks.lines[first_column(masks.lines) + col], row, cell);
}

/// A line of `cells` cells, in masks of another width. If they have room, a wall follows the last
/// cell, so that a tracer need not know the grid's size until the beam has stopped.
template <class Word, class From>
constexpr Line<Word> walled(Line<From> line, int cells) {
  const std::uint64_t wall = std::uint64_t{2} << (cells - 1);
  return {static_cast<Word>(line.slashes | wall), static_cast<Word>(line.backslashes | wall)};
}

/// Gives a new `BySize` the narrowest of its types that fits a grid.
void fit(auto& by_size, Size size) {
  const int side = std::max(size.rows, size.cols);
  if (side > line_cells<std::uint16_t>) {
    by_size.template emplace<2>();
  } else if (side > line_cells<std::uint8_t>) {
    by_size.template emplace<1>();
  }
}

struct Storage {
  static const BySize<LineMasks>& of(const Board& board) { return board.masks_; }
};

}  // namespace beamcheck::laser::detail
