#pragma once

#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "beamcheck/laser/board.hpp"
#include "beamcheck/random.hpp"

namespace beamcheck::laser {

/// A level's board with exactly this par, or why none was found. With no par given, the generator
/// picks a modest one that fits the size.
tl::expected<Board, std::string> generate(Random& random, Size size, std::optional<int> par);

}  // namespace beamcheck::laser
