#pragma once

#include "beamcheck/laser/game.hpp"
#include "beamcheck/random.hpp"

namespace beamcheck::laser {

/// A move such as a careless player makes: usually on the beam, at times the best, at times
/// refused.
Action random_action(Random& random, const Game& game);

}  // namespace beamcheck::laser
