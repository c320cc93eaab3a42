#pragma once

#include <cstdint>

namespace beamcheck::laser::detail {

using Mask = std::uint64_t;

/// A bit for each of up to 64 cells. What ends a beam is in both masks.
struct Obstacles {
  Mask slashes = 0;
  Mask backslashes = 0;

  [[nodiscard]] Mask all() const { return slashes | backslashes; }
  [[nodiscard]] Mask mirrors() const { return slashes ^ backslashes; }

  friend bool operator==(Obstacles, Obstacles) = default;
};

}  // namespace beamcheck::laser::detail
