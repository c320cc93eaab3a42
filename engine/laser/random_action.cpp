#include "engine/laser/random_action.hpp"

#include "beamcheck/laser/solver.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/edits.hpp"
#include "engine/laser/reference_tracer.hpp"
#include "engine/optics/random_position.hpp"

namespace beamcheck::laser {
namespace {

/// Any action at all, in the grid or just outside it.
Action blind_action(Random& random, Size size) {
  if (random.one_in(5)) return Action::next_level();
  const Position at = random_position(random, {size.rows + 2, size.cols + 2});
  return random.pick(edits_at({at.row - 1, at.col - 1}));
}

/// One of the editable cells that the beam crosses.
std::optional<Position> lit_cell(Random& random, const Board& board) {
  std::optional<Position> choice;
  int seen = 0;
  reference_trace(board, [&](Position at) {
    if (is_editable(board[at]) && random.one_in(++seen)) choice = at;
  });
  return choice;
}

Action fitting_edit(Random& random, Position at, Cell cell) {
  const bool heads = random.one_in(2);
  if (is_players_mirror(cell)) return heads ? Action::rotate(at) : Action::remove(at);
  return Action::place(at, heads ? Mirror::slash : Mirror::backslash);
}

}  // namespace

Action random_action(Random& random, const Game& game) {
  const Board& board = game.board();
  if (game.over() || random.one_in(8)) return blind_action(random, board.size());
  if (game.phase() == Phase::solved) return Action::next_level();

  // Chance alone almost never solves a level of par 3, so a run would never reach its end.
  if (random.one_in(3)) {
    if (const auto edits = solve(board)) return edits->front();
  }
  const std::optional<Position> lit = lit_cell(random, board);
  const Position at = lit && !random.one_in(8) ? *lit : random_position(random, board.size());
  return fitting_edit(random, at, board[at]);
}

}  // namespace beamcheck::laser
