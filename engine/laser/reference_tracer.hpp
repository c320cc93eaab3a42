#pragma once

#include "beamcheck/laser/board.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/optics/reference_tracer.hpp"

namespace beamcheck::laser {

/// A Laser Reflect board as the reference tracer sees it.
struct BoardView {
  const Board& board;

  [[nodiscard]] Size size() const { return board.size(); }
  [[nodiscard]] Piece piece(Position at) const { return piece_of(board[at]); }
  [[nodiscard]] static Position other_warp(Position at) { return at; }  // The game has no warps.
};

/// What `Board::trace` must return. Calls `visit` with each cell that the beam enters or stops at.
template <std::invocable<Position> Visit = IgnoreCell>
Beam reference_trace(const Board& board, Visit visit = {}) {
  const auto [fate, end, length] = walk(BoardView{board}, board.source(), visit);
  if (end == board.target()) return {BeamEnd::target, length};
  if (fate == Fate::absorbed) return {BeamEnd::wall, length - 1};  // A wall is not entered.
  return {fate == Fate::loop ? BeamEnd::loop : BeamEnd::edge, length};
}

}  // namespace beamcheck::laser
