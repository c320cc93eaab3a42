#pragma once

#include <cstdint>
#include <string_view>

namespace beamcheck::laser {

enum class BeamEnd : std::uint8_t { target, wall, edge, loop };

std::string_view name(BeamEnd end);

struct Beam {
  BeamEnd end = BeamEnd::edge;
  int length = 0;

  friend bool operator==(Beam, Beam) = default;
};

}  // namespace beamcheck::laser
