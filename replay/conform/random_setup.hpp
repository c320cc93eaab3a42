#pragma once

#include "beamcheck/random.hpp"
#include "replay/conform/scope.hpp"

namespace beamcheck::conform {

/// Levels or a puzzle: mostly small, where faults show soonest, and now and then up to the limit.
SharedSetup random_setup(Random& random, GameKind game, Profile profile);

}  // namespace beamcheck::conform
