#pragma once

#include <chrono>
#include <string>

namespace beamcheck::conform {

/// How hard an implementation is worked.
struct Pace {
  int runs = 100;
  int shrink_tries = 3000;
  std::chrono::milliseconds pause{0};  ///< Between calls.

  friend bool operator==(const Pace&, const Pace&) = default;
};

inline constexpr Pace gentle_pace{3, 20, std::chrono::milliseconds{250}};

/// Gentle with any host but loopback, going by its spelling alone.
Pace pace_for(const std::string& host);

}  // namespace beamcheck::conform
