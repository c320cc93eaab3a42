#pragma once

#include <string>
#include <string_view>

#include "engine/laser/cell.hpp"

namespace beamcheck::laser {

/// Such as "row 2, col 5". The least and the greatest `int` stand for numbers too large to hold,
/// and are not shown.
std::string describe(Position at);

/// Such as "rows 0 to 2 and cols 0 to 3".
std::string describe(Size size);

/// Such as "a wall".
std::string_view describe(Cell cell);

}  // namespace beamcheck::laser
