#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "beamcheck/fuzz.hpp"

namespace beamcheck::fuzz {

inline void require(bool holds, const char* invariant) {
  if (!holds) throw Violation(fmt::format("it is not so that {}", invariant));
}

template <class Actual, class Expected>
void require_equal(const Actual& actual, const Expected& expected, const char* what) {
  if (actual == expected) return;
  throw Violation(fmt::format("{} is {}, but should be {}", what, actual, expected));
}

}  // namespace beamcheck::fuzz
