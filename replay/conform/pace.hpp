#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace beamcheck::conform {

/// How hard an implementation is worked.
struct Pace {
  int runs = 100;
  int shrink_work = 400'000;           ///< A state costs 2, and 1 more for every 64 cells.
  std::chrono::milliseconds pause{0};  ///< Between calls.
  bool plays_long_games = true;
  std::optional<std::chrono::duration<double>> duration = {};  ///< After which no game is begun.

  friend bool operator==(const Pace&, const Pace&) = default;
};

inline constexpr Pace gentle_pace{3, 600, std::chrono::milliseconds{250}, false};

/// Gentle with any host but loopback, going by its spelling alone.
Pace pace_for(const std::string& host);

}  // namespace beamcheck::conform
