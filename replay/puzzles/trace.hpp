#pragma once

#include <string>
#include <tl/expected.hpp>

#include "replay/games/setup.hpp"

namespace beamcheck {

/// A line of JSON for each level's beam, or for a board's clues and seed code; or why there is
/// none.
tl::expected<std::string, std::string> trace_setup(const Setup& setup);

}  // namespace beamcheck
