#pragma once

#include <array>
#include <cstdint>

#include "beamcheck/laser/detail/line_masks.hpp"
#include "engine/laser/canvas.hpp"

namespace beamcheck::laser::simd {

/// By row of the board and by lane, a bit for each empty cell that the beam crosses.
template <class Word>
struct alignas(64) LitRows {
  std::array<std::array<Word, detail::Pack<Word>::lanes>, 16> rows;
};

/// For each byte of a board's picture, which bit of its lit rows goes there. The rows are taken as
/// blocks of 16 bytes, which is what a shuffle can reach.
template <class Word>
struct Stencil {
  /// A picture may have a border.
  static constexpr std::size_t widest = detail::line_cells<Word> + 2;
  using Bytes = std::array<std::uint8_t, widest * widest>;

  static constexpr std::uint8_t elsewhere = 0x80;

  Stencil(Size size, const detail::Canvas& canvas) : frame(size) {
    for (Bytes& block : byte_in_block) block.fill(elsewhere);
    for_each_position(frame, [&](Position cell) {
      const int at = canvas.first_cell + cell.row * canvas.row_stride + cell.col;
      const std::size_t byte = cell.row * sizeof(Word) + cell.col / 8;
      byte_in_block[byte / 16][at] = byte % 16;
      bit[at] = static_cast<std::uint8_t>(1 << cell.col % 8);
    });
  }

  Size frame;
  std::array<Bytes, sizeof(Word)> byte_in_block;
  Bytes bit{};
};

}  // namespace beamcheck::laser::simd
