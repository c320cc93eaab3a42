#pragma once

#include <string>

#include "replay/leaderboard/leaderboard.hpp"

namespace beamcheck {

/// An array with an object for each standing. Every object has the same keys.
json::Document to_json(const Standings& standings);

std::string to_csv(const Standings& standings);

/// A table for each game and group.
std::string to_text(const Standings& standings);

}  // namespace beamcheck
