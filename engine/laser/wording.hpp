#pragma once

#include <string_view>

#include "beamcheck/laser/cell.hpp"
#include "engine/wording.hpp"

namespace beamcheck::laser {

/// Such as "a wall".
std::string_view describe(Cell cell);

}  // namespace beamcheck::laser
