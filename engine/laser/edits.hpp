#pragma once

#include <array>
#include <optional>

#include "beamcheck/laser/game.hpp"
#include "engine/laser/cell_kinds.hpp"

namespace beamcheck::laser {

/// Every edit that names a cell, legal or not, in the order of the legal actions.
constexpr std::array<Action, 4> edits_at(Position at) {
  return {Action::place(at, Mirror::slash), Action::place(at, Mirror::backslash),
          Action::rotate(at), Action::remove(at)};
}

/// Why a cell of the grid does not take an edit, if it does not.
constexpr std::optional<Refusal> refusal_of_edit(Action::Type type, Cell cell) {
  if (is_fixed_mirror(cell)) return Refusal::fixed_mirror;
  if (type != Action::Type::place) {
    return is_players_mirror(cell) ? std::nullopt : std::optional(Refusal::no_mirror);
  }
  switch (cell) {
    case Cell::empty: return std::nullopt;
    case Cell::wall: return Refusal::wall;
    case Cell::target: return Refusal::target;
    case Cell::source: return Refusal::source;
    default: return Refusal::occupied;
  }
}

/// Calls `visit` with each edit that the board takes, in the order of the legal actions.
template <class Visit>
void for_each_legal_edit(const Board& board, Visit visit) {
  for_each_position(board.size(), [&](Position at) {
    const Cell cell = board[at];
    for (const Action& edit : edits_at(at)) {
      if (!refusal_of_edit(edit.type, cell)) visit(edit);
    }
  });
}

/// What an accepted place, rotate or remove leaves in a cell that held `before`.
constexpr Cell edited(Cell before, const Action& edit) {
  if (edit.type == Action::Type::place) return static_cast<Cell>(edit.mirror);
  if (edit.type == Action::Type::remove) return Cell::empty;
  return before == Cell::slash ? Cell::backslash : Cell::slash;
}

}  // namespace beamcheck::laser
