#pragma once

#include <string>
#include <vector>

#include "beamcheck/laser/board.hpp"

namespace beamcheck::laser {

inline constexpr int max_levels = 1000;

struct Level {
  std::string name;
  Board board;
};

using Levels = std::vector<Level>;

/// beamcheck's own five levels. They never change: stored transcripts rely on them.
const Levels& builtin_levels();

}  // namespace beamcheck::laser
