#pragma once

#include <algorithm>
#include <vector>

#include "fuzz/invariants/cases.hpp"

namespace beamcheck::fuzz {

/// The valid cases that are one step simpler, the boldest steps first.
std::vector<LaserCase> simpler(const LaserCase& run);
std::vector<ReflectionCase> simpler(const ReflectionCase& run);
std::vector<Picture> simpler(const Picture& pieces);

/// Simplifies a failing case until no simpler one fails.
template <class Case, class Fails>
Case shrunk(Case failing, Fails fails) {
  for (;;) {
    const std::vector<Case> candidates = simpler(failing);
    const auto next = std::ranges::find_if(candidates, fails);
    if (next == candidates.end()) return failing;
    failing = *next;
  }
}

}  // namespace beamcheck::fuzz
