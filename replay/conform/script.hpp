#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <vector>

#include "replay/games/session.hpp"

namespace beamcheck::conform {

/// A game for an implementation to play. Its moves are JSON, since some are malformed on purpose.
struct Script {
  SharedSetup setup;
  std::vector<json::Document> moves = {};
  std::uint64_t seed = 0;  ///< The seed that makes a server deal this setup.
};

/// Reads a move as `verify` would.
Attempt read_move(GameKind game, const json::Document& move);

}  // namespace beamcheck::conform
