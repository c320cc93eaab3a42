#pragma once

// The kit's checks as RapidCheck properties. Link RapidCheck yourself.

#include <rapidcheck.h>

#include "beamcheck/fuzz.hpp"

namespace beamcheck::fuzz {

/// The body of a property: `rc::check([] { check_property(laser_tracer(my_trace)); })`. One case
/// in four is extreme, since a property has few.
template <class Case>
void check_property(const Check<Case>& check) {
  // The kit shrinks the case itself, which does far more than shrinking its seed could.
  Random random(
      *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
  Choices choices(Random(random.next()));
  const Case run = random.one_in(4)
                       ? extreme_case<Case>(random.below(1 << 20), choices, check.support)
                       : ordinary_case<Case>(choices, check.support);
  if (const auto failure = find_failure(check, run))
    RC_FAIL(failure->violation + '\n' + failure->drawing + failure->transcript);
}

}  // namespace beamcheck::fuzz
