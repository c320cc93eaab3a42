#pragma once

#include "beamcheck/random.hpp"
#include "beamcheck/reflection/game.hpp"

namespace beamcheck::reflection {

/// A move such as a careless player makes: usually legal, sometimes refused.
Action random_action(Random& random, const Game& game);

}  // namespace beamcheck::reflection
