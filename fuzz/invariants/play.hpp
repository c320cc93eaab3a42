#pragma once

// What holds of any game beside its model. Each game adds `check_state` and `check_outcome`.

#include <climits>
#include <vector>

#include "beamcheck/game.hpp"
#include "beamcheck/geometry.hpp"
#include "fuzz/invariants/violation.hpp"

namespace beamcheck::fuzz {

/// Row-major: the grid, the ring around it, and the furthest positions that there are.
inline std::vector<Position> positions_in_and_around(Size size) {
  std::vector<Position> positions{{INT_MIN, 0}, {0, INT_MIN}, {0, INT_MAX}, {INT_MAX, 0}};
  for (int row = -1; row <= size.rows; ++row) {
    for (int col = -1; col <= size.cols; ++col) positions.push_back({row, col});
  }
  return positions;
}

/// Takes any action in both the game and the model, which must go on agreeing. `before` is a copy
/// of the game, which is kept up to date.
template <Playable Game, class Model>
void check_step(Game& game, Game& before, Model& model, const typename Game::Action& action) {
  const std::string_view code = model.refusal(action);
  const auto outcome = game.apply(action);
  require_equal(outcome ? "none" : name(outcome.error()), code.empty() ? "none" : code,
                "the refusal");
  if (!outcome) return require(game == before, "a refused action changes nothing");
  before = game;
  model.apply(action);
  check_outcome(*outcome, model, action);
  check_state(game, model);
}

template <Playable Game, class Model>
void check_step(Game& game, Model& model, const typename Game::Action& action) {
  Game before = game;
  check_step(game, before, model, action);
}

template <Playable Game, class Model>
void check_steps(Game& game, Model& model, const std::vector<typename Game::Action>& actions) {
  check_state(game, model);
  // One copy serves every step: under ASan, a new one would cost more than the step.
  Game before = game;
  for (const auto& action : actions) check_step(game, before, model, action);
}

/// Tries every action from one position: the legal ones are exactly those that are accepted.
template <Playable Game, class Model>
void check_every_action(const Game& game, const Model& model) {
  std::vector<typename Game::Action> accepted;
  Game next = game;
  Game before = game;
  Model next_model = model;
  for (const auto& action : model.every_action()) {
    check_step(next, before, next_model, action);
    if (!model.refusal(action).empty()) continue;
    accepted.push_back(action);
    next = before = game;
    next_model = model;
  }
  require(game.legal_actions() == accepted, "the legal actions are the accepted ones, in order");
}

/// Every refusal among `actions` says what cannot be done.
template <Playable Game>
void check_explanations(Game game, const std::vector<typename Game::Action>& actions) {
  for (const auto& action : actions) {
    const auto outcome = game.apply(action);
    require(outcome || game.explain(action, outcome.error()).starts_with("Cannot "),
            "a refusal is explained");
  }
}

/// Refusals on the way are explained, and in the last position every action gets its due.
template <Playable Game, class Model>
void check_legality(Game game, Model model, const std::vector<typename Game::Action>& actions) {
  check_explanations(game, actions);
  check_steps(game, model, actions);
  check_every_action(game, model);
}

}  // namespace beamcheck::fuzz
