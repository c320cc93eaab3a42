#pragma once

#include <cstdlib>
#include <string_view>

#include "beamcheck/fuzz/choices.hpp"

namespace beamcheck::fuzz {

/// Whether an input gets the costly checks too. One in 64 does, or all if BEAMCHECK_THOROUGH is
/// set.
inline bool is_thorough(std::string_view input) {
  static const bool always = std::getenv("BEAMCHECK_THOROUGH") != nullptr;
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(input.data());
  return always || lottery_of({bytes, input.size()}).one_in(64);
}

}  // namespace beamcheck::fuzz
