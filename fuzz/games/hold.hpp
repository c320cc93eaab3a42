#pragma once

#include "beamcheck/fuzz.hpp"
#include "fuzz/kit/draw.hpp"

namespace beamcheck::fuzz {

/// Moves that are chosen without the engine, which is several times quicker than a whole game.
template <class Draw>
auto blind_moves(Choices& choices, Draw draw) {
  const std::size_t count = choices.below(12);
  std::vector<decltype(draw())> moves;
  moves.reserve(count);
  while (moves.size() < count && !choices.exhausted()) moves.push_back(draw());
  return moves;
}

inline LaserCase blind_laser_case(Choices& choices) {
  const Size size{choices.between(1, 4), choices.between(1, 4)};
  LaserCase run;
  run.levels.push_back(draw_level(choices, size, {}));
  run.actions = blind_moves(choices, [&] { return draw_laser_action(choices, size); });
  return run;
}

inline ReflectionCase blind_reflection_case(Choices& choices) {
  const int side = choices.between(4, 5);
  return {draw_pieces(choices, {side, side}),
          blind_moves(choices, [&] { return draw_reflection_action(choices, side); })};
}

/// One input in 32 is a whole game, and of those one in 2,048 is extreme: with a model beside it,
/// that costs as much as thousands of others.
template <class Case>
Case own_case(std::span<const std::uint8_t> input, Random& lottery, Case (*blind)(Choices&)) {
  Choices choices(input);
  if (!lottery.one_in(32)) return blind(choices);
  if (!lottery.one_in(2048)) return ordinary_case<Case>(choices);
  Choices endless{Random(lottery.next())};
  return extreme_case<Case>(lottery.below(1 << 20), endless);
}

/// On a violation, saves the smallest case that still shows one, and aborts.
template <class Case>
void hold(const Case& run, void (*invariant)(const Case&)) {
  if (const auto failure = find_failure(Check<Case>{invariant}, run)) abort_with(*failure);
}

}  // namespace beamcheck::fuzz
