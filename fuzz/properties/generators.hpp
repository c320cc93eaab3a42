#pragma once

// The fuzzers' generators and shrinkers, as RapidCheck wants them.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <ostream>

#include "beamcheck/random.hpp"
#include "fuzz/invariants/draw.hpp"
#include "fuzz/invariants/shrink.hpp"
#include "fuzz/invariants/transcript.hpp"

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

/// A case that shrinks as a fuzzer's finding does.
template <class Draw, class... Limits>
auto any(Draw draw, Limits... limits) {
  return *rc::gen::shrink(rc::gen::just(drawn_from(any_seed(), draw, limits...)),
                          [](const auto& run) { return rc::seq::fromContainer(simpler(run)); });
}

}  // namespace fuzz
}  // namespace beamcheck
