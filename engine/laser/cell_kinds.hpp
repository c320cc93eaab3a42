#pragma once

#include "beamcheck/laser/cell.hpp"
#include "beamcheck/piece.hpp"

namespace beamcheck::laser {

/// Marks, in a drawn board, an empty cell that the beam crosses.
inline constexpr char beam_glyph = '*';

constexpr bool is_fixed_mirror(Cell cell) {
  return cell == Cell::fixed_slash || cell == Cell::fixed_backslash;
}

constexpr bool is_players_mirror(Cell cell) {
  return cell == Cell::slash || cell == Cell::backslash;
}

/// Whether some action can change the cell.
constexpr bool is_editable(Cell cell) { return cell == Cell::empty || is_players_mirror(cell); }

/// What the cell is to a beam. Walls and the target both stop it.
constexpr Piece piece_of(Cell cell) {
  switch (cell) {
    case Cell::slash:
    case Cell::fixed_slash: return Piece::slash;
    case Cell::backslash:
    case Cell::fixed_backslash: return Piece::backslash;
    case Cell::wall:
    case Cell::target: return Piece::black_hole;
    case Cell::empty:
    case Cell::source: break;
  }
  return Piece::empty;
}

}  // namespace beamcheck::laser
