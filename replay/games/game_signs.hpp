#pragma once

#include <optional>
#include <span>

#include "replay/games/game_kind.hpp"
#include "replay/text/record.hpp"

namespace beamcheck {

/// The game of records that could not be read, by the names, setups and moves near their start.
/// None if they have signs of no game, or of several.
std::optional<GameKind> game_seen_in(std::span<const json::Record> records);

}  // namespace beamcheck
