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

template <Playable Game>
void check_refused(Game& game, const typename Game::Action& action, std::string_view code) {
  const Game before = game;
  const auto outcome = game.apply(action);
  require_equal(outcome ? "none" : name(outcome.error()), code, "the refusal");
  require(game == before, "a refused action changes nothing");
}

/// Takes any action in both the game and the model, which must go on agreeing.
template <Playable Game, class Model>
void check_step(Game& game, Model& model, const typename Game::Action& action) {
  if (const std::string_view code = model.refusal(action); !code.empty()) {
    check_refused(game, action, code);
    return;
  }
  const auto outcome = game.apply(action);
  require_equal(outcome ? "none" : name(outcome.error()), "none", "the refusal");
  model.apply(action);
  check_outcome(*outcome, model, action);
  check_state(game, model);
}

template <Playable Game, class Model>
void check_steps(Game& game, Model& model, const std::vector<typename Game::Action>& actions) {
  check_state(game, model);
  for (const auto& action : actions) check_step(game, model, action);
}

/// Tries every action from one position: the legal ones are exactly those that are accepted.
template <Playable Game, class Model>
void check_every_action(const Game& game, const Model& model) {
  std::vector<typename Game::Action> accepted;
  for (const auto& action : model.every_action()) {
    Game next = game;
    Model next_model = model;
    check_step(next, next_model, action);
    if (model.refusal(action).empty()) accepted.push_back(action);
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
