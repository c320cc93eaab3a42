#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "beamcheck/reflection/puzzle.hpp"

namespace beamcheck::reflection {

struct SearchLimits {
  std::uint64_t solutions = 1;  ///< Stop on finding this many.

  /// Asked every so often, after a fixed amount of work: the search gives up once it says so. The
  /// engine has no clock, so a timeout goes here.
  std::function<bool()> should_give_up = {};
};

struct Solutions {
  std::optional<Board> first;  ///< Checked with the reference tracer.
  std::uint64_t count = 0;     ///< Exact, up to the limit, unless the search gave up.
  bool gave_up = false;
};

/// Searches for boards that give the clues, with exactly the puzzle's icons if it lists them.
/// Throws std::invalid_argument if the clues are for a board of another size.
Solutions solve(const Puzzle& puzzle, const SearchLimits& limits = {});

}  // namespace beamcheck::reflection
