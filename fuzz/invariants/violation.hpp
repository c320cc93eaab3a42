#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace beamcheck::fuzz {

/// An invariant does not hold.
struct Violation : std::logic_error {
  using std::logic_error::logic_error;
};

inline void require(bool holds, const char* invariant) {
  if (!holds) throw Violation(fmt::format("it is not so that {}", invariant));
}

template <class Actual, class Expected>
void require_equal(const Actual& actual, const Expected& expected, const char* what) {
  if (actual == expected) return;
  throw Violation(fmt::format("{} is {}, but should be {}", what, actual, expected));
}

}  // namespace beamcheck::fuzz
