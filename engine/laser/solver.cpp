#include "beamcheck/laser/solver.hpp"

#include <stdexcept>

#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/routes.hpp"
#include "engine/optics/piece_rules.hpp"

namespace beamcheck::laser {
namespace {

/// The edit, if one is needed, after which a beam that enters a cell leaves it as `leaving`.
std::optional<Action> edit_for(Cell cell, Heading entering, Ray leaving) {
  if (deflect(piece_of(cell), entering) == leaving.heading) return std::nullopt;
  if (entering == leaving.heading) return Action::remove(leaving.from);
  if (cell != Cell::empty) return Action::rotate(leaving.from);
  const bool slash = deflect(Piece::slash, entering) == leaving.heading;
  return Action::place(leaving.from, slash ? Mirror::slash : Mirror::backslash);
}

std::vector<Action> edits_along(const Board& board, const std::vector<Ray>& route) {
  std::vector<Action> edits;
  Heading heading = board.source().heading;
  for (const Ray ray : route) {
    if (const auto edit = edit_for(board[ray.from], heading, ray)) edits.push_back(*edit);
    heading = ray.heading;
  }
  return edits;
}

bool solves(const Board& board, const std::vector<Action>& edits) {
  Game game(Levels{{"", board}});
  for (const Action& edit : edits) {
    // Unreachable unless the solver is wrong.
    if (!game.apply(edit)) return false;
  }
  return game.phase() == Phase::solved;
}

}  // namespace

std::optional<std::vector<Action>> solve(const Board& board) {
  const Routes routes(board.cells(), board.source(), board.target());
  if (!routes.cost_to(board.target())) return std::nullopt;

  std::vector<Action> edits = edits_along(board, routes.route_to(board.target()));
  // Unreachable too, but checked in every build: a wrong solution would mislead in silence.
  if (!solves(board, edits)) throw std::logic_error("the solver's edits do not solve the level");
  return edits;
}

}  // namespace beamcheck::laser
