#pragma once

#include <optional>
#include <string>

#include "beamcheck/reflection/board.hpp"

namespace beamcheck::reflection {

/// Why Board Game Arena would refuse this board's code, if it would.
std::optional<std::string> why_site_refuses(const Board& board);

}  // namespace beamcheck::reflection
