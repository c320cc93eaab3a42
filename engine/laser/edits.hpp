#pragma once

#include <array>

#include "beamcheck/laser/game.hpp"

namespace beamcheck::laser {

/// Every edit that names a cell, legal or not, in the order of the legal actions.
constexpr std::array<Action, 4> edits_at(Position at) {
  return {Action::place(at, Mirror::slash), Action::place(at, Mirror::backslash),
          Action::rotate(at), Action::remove(at)};
}

/// What an accepted place, rotate or remove leaves in a cell that held `before`.
constexpr Cell edited(Cell before, const Action& edit) {
  if (edit.type == Action::Type::place) return static_cast<Cell>(edit.mirror);
  if (edit.type == Action::Type::remove) return Cell::empty;
  return before == Cell::slash ? Cell::backslash : Cell::slash;
}

}  // namespace beamcheck::laser
