#pragma once

// The rules of a tap and a hold, which a game and a batch of games share.

#include <optional>

#include "beamcheck/reflection/game.hpp"
#include "engine/reflection/edges.hpp"

namespace beamcheck::reflection {

/// Why a cell of the board does not take a tap or a hold, if it does not.
constexpr std::optional<Refusal> refusal_at(Action::Type type, Piece piece, bool is_locked) {
  if (piece == Piece::warp) return Refusal::warp;
  if (type == Action::Type::tap && is_locked) return Refusal::locked;
  return std::nullopt;
}

/// What an accepted tap leaves in a cell.
constexpr Piece tapped(Piece before, int digit) {
  return is_icon(before) ? Piece::empty : icon_for_digit(digit);
}

/// Calls `visit` with every action on a board of this side, in the order of the legal actions.
template <class Visit>
constexpr void for_each_action(int side, Visit visit) {
  for_each_position({side, side}, [&](Position at) {
    for (int kind = 0; kind < icon_kinds; ++kind) visit(Action::tap(at, kind));
    visit(Action::hold(at));
  });
  for_each_edge(side, [&](Edge edge) { visit(Action::probe(edge)); });
  visit(Action::submit());
  visit(Action::reset());
}

}  // namespace beamcheck::reflection
