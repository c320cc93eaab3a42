#pragma once

// The fuzzers' generators and shrinkers, as RapidCheck wants them.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <ostream>

#include "beamcheck/fuzz/shrink.hpp"
#include "beamcheck/random.hpp"
#include "fuzz/kit/draw.hpp"
#include "fuzz/kit/transcript.hpp"

namespace beamcheck {

// RapidCheck prints a counterexample with these.
inline void showValue(const Picture& pieces, std::ostream& out) { out << fuzz::json_of(pieces); }

namespace fuzz {

inline void showValue(const LaserCase& run, std::ostream& out) { out << json_of(run); }
inline void showValue(const ReflectionCase& run, std::ostream& out) { out << json_of(run); }

/// What `draw` makes of a seed's random bytes.
template <class Draw, class... Limits>
auto drawn_from(std::uint64_t seed, Draw draw, Limits... limits) {
  Random random(seed);
  std::array<std::uint8_t, 256> bytes{};
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.next());
  Choices choices(bytes);
  return draw(choices, limits...);
}

inline std::uint64_t any_seed() {
  return *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()))
              .as("seed");
}

inline LaserCase draw_laser_run(Choices& choices) { return ordinary_case<LaserCase>(choices); }

inline ReflectionCase draw_reflection_run(Choices& choices, int longest_side) {
  return ordinary_case<ReflectionCase>(choices, {.most_side = longest_side});
}

/// The cases that the shrinker would try first.
template <class Case>
std::vector<Case> simpler(const Case& run) {
  std::vector<Case> cases;
  shrunk(run, [&](const Case& offered) {
    cases.push_back(offered);
    return false;
  });
  return cases;
}

inline std::vector<Picture> simpler(const Picture& pieces) {
  std::vector<Picture> pictures;
  for_each_position(pieces.size(), [&](Position at) {
    if (pieces[at] != '.' && pieces[at] != '@') pictures.emplace_back(pieces)[at] = '.';
  });
  return pictures;
}

/// A case that shrinks as a fuzzer's finding does.
template <class Draw, class... Limits>
auto any(Draw draw, Limits... limits) {
  return *rc::gen::shrink(rc::gen::just(drawn_from(any_seed(), draw, limits...)),
                          [](const auto& run) { return rc::seq::fromContainer(simpler(run)); });
}

}  // namespace fuzz
}  // namespace beamcheck
