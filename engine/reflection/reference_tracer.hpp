#pragma once

#include "beamcheck/reflection/clues.hpp"
#include "engine/optics/reference_tracer.hpp"
#include "engine/reflection/edges.hpp"

namespace beamcheck::reflection {

/// A Reflection board as the reference tracer sees it.
struct BoardView {
  const Board& board;

  [[nodiscard]] Size size() const { return board.size(); }
  [[nodiscard]] Piece piece(Position at) const { return board[at]; }
  [[nodiscard]] Position other_warp(Position at) const {
    const auto [first, second] = *board.warps();
    return at == first ? second : first;
  }
};

/// What an edge's clue is. Calls `visit` with each cell that the laser enters.
template <std::invocable<Position> Visit = IgnoreCell>
Clue reference_clue(const Board& board, Edge edge, Visit visit = {}) {
  const Ray laser = laser_from(edge, board.side());
  const auto [fate, end, length] = walk(BoardView{board}, laser, visit);
  if (fate == Fate::absorbed) return {Colour::ash, length};
  return {end == laser.from ? Colour::yellow : Colour::green, length};
}

/// What `trace` must return.
inline Clues reference_trace(const Board& board) {
  Clues clues(board.side());
  for (const Side side : all_sides) {
    for (int index = 0; index < board.side(); ++index) {
      clues[{side, index}] = reference_clue(board, {side, index});
    }
  }
  return clues;
}

}  // namespace beamcheck::reflection
