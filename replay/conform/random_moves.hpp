#pragma once

#include <vector>

#include "beamcheck/random.hpp"
#include "replay/conform/scope.hpp"

namespace beamcheck::conform {

/// Play that makes for the end of the game and a little past it, with refused, malformed and oddly
/// spelt moves on the way.
std::vector<json::Document> random_moves(Random& random, const SharedSetup& setup, Profile profile);

}  // namespace beamcheck::conform
