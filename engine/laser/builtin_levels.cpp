#include <initializer_list>

#include "beamcheck/laser/level.hpp"

namespace beamcheck::laser {
namespace {

Level level(const char* name, std::initializer_list<std::string_view> rows, Ray source,
            std::optional<Position> target = std::nullopt) {
  return {name, Board::parse(rows, source, target).value()};
}

}  // namespace

const Levels& builtin_levels() {
  // clang-format off
  static const Levels levels{
      // Par 1: a mirror turns the beam.
      level("One turn",
            {".....",
             "...T.",
             ".....",
             ".....",
             "....."},
            {{3, -1}, Heading::right}),
      // Par 2: walls block the direct way.
      level("Around the wall",
            {"......",
             ".#..T.",
             "......",
             "...###",
             "......"},
            {{4, -1}, Heading::right}),
      // Par 3: a fixed mirror turns the beam for free.
      level("Borrowed mirror",
            {"......",
             ".{....",
             ".....#",
             "...#.#",
             "...#..",
             "###..T"},
            {{4, -1}, Heading::right}),
      // Par 4: the target is outside the grid, so the beam must leave at the right spot.
      level("The way out",
            {"...#...",
             "...#...",
             ".#...}.",
             "...#...",
             "#..##.#",
             "...#...",
             "...#.#."},
            {{0, -1}, Heading::right}, Position{7, 6}),
      // Par 6: one mirror serves twice, once with each face.
      level("Both sides",
            {"....#...",
             ".##.#...",
             ".#.{....",
             ".#..#...",
             "#.}.#...",
             "#....#..",
             ".....#..",
             ".....#.T"},
            {{3, -1}, Heading::right}),
  };
  // clang-format on
  return levels;
}

}  // namespace beamcheck::laser
