#pragma once

#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "engine/laser/game.hpp"
#include "engine/random.hpp"

namespace beamcheck::laser {

/// A level's board with exactly this par, or why none was found. With no par given, the generator
/// picks a modest one that fits the size.
tl::expected<Board, std::string> generate(Random& random, Size size, std::optional<int> par);

/// A move such as a careless player makes: usually on the beam, at times the best, at times
/// refused.
Action random_action(Random& random, const Game& game);

}  // namespace beamcheck::laser
