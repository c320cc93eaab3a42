#pragma once

#include <cstdlib>
#include <string_view>

namespace beamcheck::fuzz {

/// Whether an input gets the costly checks too. One in 64 does, or all if BEAMCHECK_THOROUGH is
/// set.
inline bool is_thorough(std::string_view input) {
  static const bool always = std::getenv("BEAMCHECK_THOROUGH") != nullptr;
  return always || std::hash<std::string_view>()(input) % 64 == 0;
}

}  // namespace beamcheck::fuzz
