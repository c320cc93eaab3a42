#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "beamcheck/laser/board.hpp"

namespace beamcheck::laser {

namespace detail {

template <class Word>
using Packs =
    std::vector<std::conditional_t<LineMasks<Word>::is_large, LineMasks<Word>, Pack<Word>>>;

struct Canvas;

}  // namespace detail

/// Many boards, laid out for SIMD. This is the fastest way to trace boards again and again as they
/// are edited.
///
///     PackedBoards packed(boards);
///     packed.set(7, {2, 3}, Cell::slash);
///     packed.trace(beams);
///
/// The boards may differ in size, but the largest sets the speed of all. Up to 8x8 is fastest, then
/// up to 16x16, and past that no vector is used. Only the constructor allocates.
class PackedBoards {
 public:
  explicit PackedBoards(std::span<const Board> boards);

  [[nodiscard]] std::size_t size() const { return size_; }

  /// The most rows and the most columns that a board may have.
  [[nodiscard]] Size frame() const { return frame_; }

  /// Like `Board::set`, this checks nothing: the index and the position must be in range.
  void set(std::size_t index, Position at, Cell cell);

  /// Throws std::invalid_argument if there is no such index, or the board does not fit the frame.
  void assign(std::size_t index, const Board& board);

  /// Traces every board, into as many `beams`. Throws std::invalid_argument for another number.
  void trace(std::span<Beam> beams) const;

  /// The same, and fills `lit` with a frame of bytes for each board, in row-major order. A byte is
  /// 1 where `Board::draw` has a `*`, which is on each empty cell that the beam crosses, or else 0.
  void trace(std::span<Beam> beams, std::span<std::uint8_t> lit) const;

 private:
  friend class GameBatch;

  /// Each board must be assigned before it is used.
  PackedBoards(std::size_t count, Size frame);

  /// Applies one edit to each board. `flips` must be padded with empty edits to a whole pack.
  void flip(std::span<const detail::Flip> flips);

  /// Fills the canvas with its background, and sets the lowest bit of each lit cell's byte.
  void trace_onto(std::span<Beam> beams, const detail::Canvas& canvas) const;

  std::size_t size_;
  Size frame_;
  detail::BySize<detail::Packs> packs_;
};

}  // namespace beamcheck::laser
