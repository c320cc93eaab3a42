#pragma once

// The baseline of every tracing ratio: for each game, the walk that a good programmer would write
// first. It has a flat byte array with a border, one table, and a size known to the compiler.

#include <array>
#include <cstdint>

#include "beamcheck/laser/board.hpp"
#include "beamcheck/reflection/clues.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/optics/piece_rules.hpp"
#include "engine/reflection/edges.hpp"

namespace beamcheck::bench {

/// The heading out of each piece by the heading into it, where the beam goes on.
inline constexpr auto turns = [] {
  std::array<std::array<std::uint8_t, 4>, piece_rules.size()> table{};
  for (const PieceRule& rule : piece_rules) {
    for (int heading = 0; heading < 4; ++heading) {
      table[static_cast<int>(rule.piece)][heading] =
          static_cast<std::uint8_t>(rule.leaves[heading].value_or(Heading::up));
    }
  }
  return table;
}();

/// A square of pieces inside a border.
template <int side>
struct BorderedCells {
  static constexpr int width = side + 2;
  static constexpr std::array<int, 4> steps{-width, 1, width, -1};
  static constexpr auto border = static_cast<Piece>(piece_rules.size());

  static constexpr int index_of(Position at) { return (at.row + 1) * width + at.col + 1; }

  template <class PieceAt>
  explicit BorderedCells(PieceAt piece_at) {
    cells.fill(border);
    for_each_position({side, side}, [&](Position at) { cells[index_of(at)] = piece_at(at); });
  }

  std::array<Piece, static_cast<std::size_t>(width) * width> cells;
};

template <int side>
class PlainLaserBoard {
 public:
  explicit PlainLaserBoard(const laser::Board& board)
      : grid_([&](Position at) { return piece_of(board[at]); }),
        source_(Cells::index_of(board.source().from)),
        heading_(static_cast<int>(board.source().heading)),
        target_(Cells::index_of(board.target())) {}

  [[nodiscard]] laser::Beam trace() const {
    using enum laser::BeamEnd;
    int heading = heading_;
    for (int at = source_, length = 0;; ++length) {
      at += Cells::steps[heading];
      const Piece piece = grid_.cells[at];
      if (piece == Cells::border) return {at == target_ ? target : edge, length};
      if (piece == Piece::black_hole) {
        return at == target_ ? laser::Beam{target, length + 1} : laser::Beam{wall, length};
      }
      if (at == source_ && heading == heading_) return {loop, length + 1};
      if (piece != Piece::empty) heading = turns[static_cast<int>(piece)][heading];
    }
  }

 private:
  using Cells = BorderedCells<side>;

  Cells grid_;
  int source_;
  int heading_;
  int target_;
};

template <int side>
class PlainReflectionBoard {
 public:
  explicit PlainReflectionBoard(const reflection::Board& board)
      : grid_([&](Position at) { return board[at]; }) {
    if (const auto& warps = board.warps()) {
      warp_sum_ = Cells::index_of(warps->front()) + Cells::index_of(warps->back());
    }
  }

  [[nodiscard]] reflection::Clues trace() const {
    reflection::Clues clues(side);
    reflection::for_each_edge(side, [&](reflection::Edge edge) {
      const Ray laser = laser_from(edge, side);
      clues[edge] = fire(Cells::index_of(laser.from), static_cast<int>(laser.heading));
    });
    return clues;
  }

 private:
  using Cells = BorderedCells<side>;

  [[nodiscard]] reflection::Clue fire(int from, int heading) const {
    using enum reflection::Colour;
    for (int at = from, length = 0;; ++length) {
      at += Cells::steps[heading];
      const Piece piece = grid_.cells[at];
      if (piece == Cells::border) return {at == from ? yellow : green, length};
      if (piece == Piece::black_hole) return {ash, length + 1};
      if (piece == Piece::warp) at = warp_sum_ - at, ++length;
      if (piece != Piece::empty) heading = turns[static_cast<int>(piece)][heading];
    }
  }

  Cells grid_;
  int warp_sum_ = 0;
};

}  // namespace beamcheck::bench
