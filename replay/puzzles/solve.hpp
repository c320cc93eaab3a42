#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "replay/games/setup.hpp"
#include "replay/text/notes.hpp"

namespace beamcheck {

/// The first three are the options of `beamcheck solve` that have their names.
struct SolveOptions {
  bool count = false;
  std::uint64_t limit = 1000;
  double timeout = 60;
  std::function<bool()> is_cancelled = [] { return false; };
  OptionNamer name_option = as_flag;
};

struct Solution {
  enum class Kind : std::uint8_t { found, counted, none, gave_up, wrong_game };

  Kind kind = Kind::found;
  std::string text = {};  ///< The transcript's line, if one was found; or why not.
  std::uint64_t count = 0;
};

/// Solves a puzzle, or a list of levels at par.
Solution solve_setup(const SharedSetup& setup, const SolveOptions& options);

}  // namespace beamcheck
