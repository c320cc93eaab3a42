#include "engine/reflection/random_action.hpp"

#include "engine/optics/random_position.hpp"

namespace beamcheck::reflection {
namespace {

/// Usually on the board, and otherwise perhaps just outside it.
Position careless_cell(Random& random, int side) {
  if (!random.one_in(8)) return random_position(random, {side, side});
  const Position at = random_position(random, {side + 2, side + 2});
  return {at.row - 1, at.col - 1};
}

/// Usually the board's own, and otherwise perhaps a larger board's.
Edge careless_edge(Random& random, int board_side) {
  const Side side = random.pick(all_sides);
  return {side, random.below(random.one_in(8) ? max_side : board_side)};
}

}  // namespace

Action random_action(Random& random, const Game& game) {
  const int side = game.board().side();
  if (random.one_in(6) || (game.over() && !random.one_in(4))) {
    return Action::probe(careless_edge(random, side));
  }
  if (random.one_in(12)) return Action::submit();
  if (random.one_in(32)) return Action::reset();
  const Position at = careless_cell(random, side);
  return random.one_in(5) ? Action::hold(at) : Action::tap(at, random.below(icon_kinds));
}

}  // namespace beamcheck::reflection
