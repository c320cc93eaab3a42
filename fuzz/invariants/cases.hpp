#pragma once

// What an invariant is checked on: plain data, which can be drawn, shrunk and written out.

#include <optional>
#include <tuple>
#include <vector>

#include "beamcheck/laser/game.hpp"
#include "beamcheck/reflection/game.hpp"

namespace beamcheck::fuzz {

struct LaserLevel {
  Picture grid;  ///< Without `S` and `T`.
  Ray source;
  Position target;
};

struct LaserCase {
  std::vector<LaserLevel> levels;
  std::vector<laser::Action> actions;
};

struct ReflectionCase {
  Picture answer;
  std::vector<reflection::Action> actions;
};

tl::expected<laser::Board, std::string> parse_level(const LaserLevel& level);
tl::expected<reflection::Board, std::string> parse_answer(const Picture& answer);

/// The engine's game, before the first action.
laser::Game start_of(const LaserCase& run);
reflection::Game start_of(const ReflectionCase& run);

/// The engine's game, after the last.
template <class Case>
auto end_of(const Case& run) {
  auto game = start_of(run);
  for (const auto& action : run.actions) std::ignore = game.apply(action);
  return game;
}

}  // namespace beamcheck::fuzz
