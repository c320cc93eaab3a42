#include "engine/laser/generator.hpp"
#include "engine/laser/reference_tracer.hpp"

namespace beamcheck::laser {
namespace {

/// Any action at all, in the grid or just outside it.
Action blind_action(Random& random, Size size) {
  if (random.one_in(5)) return Action::next_level();
  const Position at = random_position(random, {size.rows + 2, size.cols + 2});
  return random.pick(edits_at({at.row - 1, at.col - 1}));
}

/// An editable cell on the beam; if `aiming`, one in line with the target where there is any.
std::optional<Position> lit_cell(Random& random, const Board& board, bool aiming) {
  const Position target = board.target();
  std::optional<Position> choice;
  std::uint64_t best = 0;
  reference_trace(board, [&](Position at) {
    if (!is_editable(board[at])) return;
    const bool aimed = aiming && (at.row == target.row || at.col == target.col);
    const std::uint64_t ticket = (std::uint64_t{aimed} << 63) | (random.next() >> 1);
    if (ticket < best) return;
    best = ticket;
    choice = at;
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

  const bool aiming = random.one_in(2);
  const std::optional<Position> lit = lit_cell(random, board, aiming);
  const Position at = lit && !random.one_in(8) ? *lit : random_position(random, board.size());
  return fitting_edit(random, at, board[at]);
}

}  // namespace beamcheck::laser
