#pragma once

#include "beamcheck/fuzz/games.hpp"

namespace beamcheck::fuzz {

/// Plays a game on the engine while its moves are being chosen, and keeps those that are supported.
template <Playable Game>
struct Player {
  Choices& choices;
  const Support& support;
  Game game;
  std::vector<typename Game::Action> actions = {};

  void make(const typename Game::Action& action) {
    if (!is_supported(action, game.board().size(), support)) return;
    actions.push_back(action);
    std::ignore = game.apply(action);
  }
};

/// Rows and columns that are on the board only to code that keeps them in too few bits.
inline constexpr std::array far_indices{256, -256, 65'536};

}  // namespace beamcheck::fuzz
