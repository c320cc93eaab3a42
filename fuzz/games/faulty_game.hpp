#pragma once

// A game with a planted bug, by which the fuzzer and the shrinker prove that they work.

#include "fuzz/invariants/laser.hpp"

namespace beamcheck::fuzz {

/// Loses a backslash that it is asked to rotate.
struct FaultyGame : laser::Game {
  tl::expected<laser::Beam, Refusal> apply(Action action) {
    if (action.type == Action::Type::rotate && board().size().contains(action.at) &&
        board()[action.at] == laser::Cell::backslash) {
      action.type = Action::Type::remove;
    }
    return Game::apply(action);
  }
};

inline void check_faulty_play(const LaserCase& run) {
  FaultyGame game{start_of(run)};
  LaserModel model(run);
  check_steps(game, model, run.actions);
}

}  // namespace beamcheck::fuzz
