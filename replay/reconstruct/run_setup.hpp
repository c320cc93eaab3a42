#pragma once

#include <optional>
#include <vector>

#include "replay/reconstruct/runs.hpp"
#include "replay/transcript/transcript.hpp"

// What a logged run was played on: its game, its levels or puzzle, and its set of a suite.

namespace beamcheck {

/// The game that the calls name, else that their replies show, else that most of their moves are
/// of. None if nothing tells.
std::optional<GameKind> game_shown(const LoggedRun& run);

/// Chooses the setup, and gives what the replies say against it. `record` may state a setup or a
/// set beside a chat's messages. Throws ReadError.
std::vector<Finding> find_setup(const LoggedRun& run, const json::Node& record,
                                const ReadOptions& options, Transcript& transcript);

}  // namespace beamcheck
