#pragma once

// RapidCheck generators that the properties share. Each shrinks towards small, bare boards.

#include <rapidcheck.h>

#include "engine/laser/test_boards.hpp"

namespace beamcheck::fuzz {

/// From `least` to `most`, both included, over the whole range from the first test on.
inline rc::Gen<int> between(int least, int most) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

/// Favours the longest side, where a bit mask has no room to spare.
inline rc::Gen<int> sides(int longest) {
  return rc::gen::map(between(1, longest + longest / 4),
                      [longest](int side) { return std::min(side, longest); });
}

inline rc::Gen<laser::Board> boards(int longest_side) {
  return rc::gen::apply(
      [](int rows, int cols, int percent, bool walls, std::uint64_t seed) {
        Random random(seed);
        return laser::random_board(random, {rows, cols}, percent, walls ? "#{}/\\" : "{}/\\");
      },
      sides(longest_side), sides(longest_side), between(0, 100), rc::gen::arbitrary<bool>(),
      rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
}

inline Position any_position(Size size) {
  const int row = *between(0, size.rows - 1);
  return {row, *between(0, size.cols - 1)};
}

inline Heading any_heading() { return all_headings[*between(0, 3)]; }

}  // namespace beamcheck::fuzz
