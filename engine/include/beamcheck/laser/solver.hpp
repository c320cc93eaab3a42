#pragma once

#include <optional>
#include <vector>

#include "beamcheck/laser/game.hpp"

namespace beamcheck::laser {

/// The fewest edits that bring the beam to the target from this position, if any do.
std::optional<std::vector<Action>> solve(const Board& board);

/// How many edits `solve` needs, found much faster. On a level's first position this is its par.
std::optional<int> edits_to_go(const Board& board);

}  // namespace beamcheck::laser
