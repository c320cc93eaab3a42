#pragma once

// Games as plain data, which can be drawn at random, shrunk and written out.

#include <optional>
#include <string>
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

/// What an implementation can do. No case asks more of it, drawn or shrunk.
struct Support {
  int least_side = 1;  ///< Of rows and of columns alike. Each game's own limits hold too.
  int most_side = laser::max_side;
  std::string pieces = "/\\|-#OL7JF{}";  ///< That may be dealt or tapped.
  std::optional<int> warps = {};         ///< 0 or 2, if it cannot do both.
  bool inside_sources = true;
  bool wild_moves = true;    ///< Moves off the board, or with an invalid digit.
  bool only_traces = false;  ///< One level and no moves, or a board that is built and probed.
};

tl::expected<laser::Board, std::string> parse_level(const LaserLevel& level);
tl::expected<reflection::Board, std::string> parse_answer(const Picture& answer);

/// A position as a level, in which the player's mirrors are fixed.
LaserLevel level_of(const laser::Board& board);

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

/// What a board has that is not supported, such as "a side of 9". Empty if there is nothing.
std::string unsupported(const LaserLevel& level, const Support& support);
std::string unsupported(const Picture& answer, const Support& support);

/// On a board of this size.
bool is_supported(const laser::Action& action, Size size, const Support& support);
bool is_supported(const reflection::Action& action, Size size, const Support& support);

/// Whether it is valid, and all of it is supported.
bool is_supported(const LaserCase& run, const Support& support);
bool is_supported(const ReflectionCase& run, const Support& support);

}  // namespace beamcheck::fuzz
