#pragma once

#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "beamcheck/random.hpp"
#include "beamcheck/reflection/board.hpp"
#include "beamcheck/reflection/edgework.hpp"

namespace beamcheck::reflection {

inline constexpr int module_side = 5;

struct Recipe {
  int side = module_side;

  /// The icons come from one of these. With neither, they come from a random bomb on the module's
  /// board, and from a count that suits the size on any other.
  std::optional<Edgework> edgework = {};
  std::optional<int> icon_count = {};

  bool unique = false;  ///< Only puzzles with one solution for their icon list.
};

struct Generated {
  Board answer;
  std::optional<Edgework> edgework;
};

/// A board with two warps, which has a seed code; or why there is none for this recipe.
tl::expected<Generated, std::string> generate(Random& random, const Recipe& recipe);

}  // namespace beamcheck::reflection
