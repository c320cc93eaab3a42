#include "beamcheck/reflection/game.hpp"

#include <stdexcept>

#include "engine/reflection/edges.hpp"
#include "engine/reflection/moves.hpp"
#include "engine/reflection/reference_tracer.hpp"

namespace beamcheck::reflection {

std::vector<Edge> EdgeSet::list() const {
  std::vector<Edge> edges;
  for_each_edge(max_side, [&](Edge edge) {
    if (contains(edge)) edges.push_back(edge);
  });
  return edges;
}

std::string_view name(Phase phase) { return phase == Phase::playing ? "playing" : "disarmed"; }

Game::Game(const Puzzle& puzzle) : board_(puzzle.blank.cleared()), clues_(puzzle.clues) {
  if (board_.side() != clues_.side()) throw std::invalid_argument("the clues do not fit the board");
}

tl::expected<Outcome, Refusal> Game::apply(const Action& action) {
  if (const std::optional<Refusal> refusal = refusal_of(action)) return tl::unexpected(*refusal);
  Outcome outcome;
  switch (action.type) {
    case Action::Type::tap: board_.set(action.at, tapped(board_[action.at], action.digit)); break;
    case Action::Type::hold: locked_.flip(bit_of(action.at)); break;
    case Action::Type::probe: outcome.probe = reference_clue(board_, action.edge); break;
    case Action::Type::submit: outcome.wrong_edges = submit(); break;
    case Action::Type::reset:
      board_ = board_.cleared();
      locked_.reset();
      break;
  }
  return outcome;
}

std::vector<Action> Game::legal_actions() const {
  std::vector<Action> actions;
  for_each_action(board_.side(), [&](const Action& action) {
    if (!refusal_of(action)) actions.push_back(action);
  });
  return actions;
}

bool Game::is_locked(Position at) const {
  return board_.size().contains(at) && locked_[bit_of(at)];
}

std::vector<Position> Game::locked() const {
  std::vector<Position> cells;
  if (locked_.none()) return cells;
  for_each_position(board_.size(), [&](Position at) {
    if (is_locked(at)) cells.push_back(at);
  });
  return cells;
}

EdgeSet Game::wrong_edges() const {
  const Clues given = trace(board_);
  EdgeSet wrong;
  for_each_edge(board_.side(), [&](Edge edge) {
    if (given[edge] != clues_[edge]) wrong.insert(edge);
  });
  return wrong;
}

std::optional<Refusal> Game::refusal_of(const Action& action) const {
  const bool tap = action.type == Action::Type::tap;
  if (tap && (action.digit < 0 || action.digit >= icon_kinds)) return Refusal::malformed_action;
  if (action.type == Action::Type::probe) {
    return action.edge.fits(board_.side()) ? std::nullopt : std::optional(Refusal::out_of_bounds);
  }
  if (over()) return Refusal::game_over;
  if (!tap && action.type != Action::Type::hold) return std::nullopt;
  if (!board_.size().contains(action.at)) return Refusal::out_of_bounds;
  return refusal_at(action.type, board_[action.at], is_locked(action.at));
}

EdgeSet Game::submit() {
  const EdgeSet wrong = wrong_edges();
  if (wrong.size() == 0) {
    phase_ = Phase::disarmed;
  } else {
    ++strikes_;
  }
  return wrong;
}

std::vector<Action> moves_to_submit(const Board& board) {
  std::vector<Action> moves;
  for_each_position(board.size(), [&](Position at) {
    if (is_icon(board[at])) moves.push_back(Action::tap(at, digit_for_icon(board[at])));
  });
  moves.push_back(Action::submit());
  return moves;
}

}  // namespace beamcheck::reflection
