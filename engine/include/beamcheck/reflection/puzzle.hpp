#pragma once

#include <optional>

#include "beamcheck/reflection/clues.hpp"
#include "beamcheck/reflection/icons.hpp"

namespace beamcheck::reflection {

/// All that a player, or the solver, is told.
struct Puzzle {
  Board blank;  ///< Holds only the warps.
  Clues clues;  ///< For a board of the same side.
  std::optional<IconList> icons;

  /// The puzzle that has this answer, without its icon list.
  static Puzzle of(const Board& answer) { return {answer.cleared(), trace(answer), std::nullopt}; }

  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

}  // namespace beamcheck::reflection
