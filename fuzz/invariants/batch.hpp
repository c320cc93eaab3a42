#pragma once

// A batch of games is as many single games, step by step. The case's levels, or puzzles made from
// its answer, are the pool, and each game goes round the case's actions from another start.

#include "beamcheck/fuzz/cases.hpp"

namespace beamcheck::fuzz {

void check_batch(const LaserCase& run);
void check_batch(const ReflectionCase& run);

/// The same with more games than the widest vector has lanes.
void check_wide_batch(const LaserCase& run);
void check_wide_batch(const ReflectionCase& run);

}  // namespace beamcheck::fuzz
