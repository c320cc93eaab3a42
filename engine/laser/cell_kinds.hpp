#pragma once

#include <string_view>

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

/// A cell as a message names it.
constexpr std::string_view describe(Cell cell) {
  switch (cell) {
    case Cell::empty: return "nothing";
    case Cell::wall: return "a wall";
    case Cell::fixed_slash: return "a fixed / mirror";
    case Cell::fixed_backslash: return "a fixed \\ mirror";
    case Cell::slash: return "your / mirror";
    case Cell::backslash: return "your \\ mirror";
    case Cell::target: return "the target";
    case Cell::source: return "the source";
  }
  return {};
}

}  // namespace beamcheck::laser
