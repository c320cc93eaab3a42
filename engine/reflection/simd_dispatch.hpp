#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "beamcheck/reflection/clues.hpp"

namespace beamcheck::reflection::simd {

/// Traces with the best instruction set. Returns how many lasers were left to the reference
/// tracer, by which a test can tell that the SIMD code did the work.
std::size_t dispatch(const Board* boards, Clues* clues, std::size_t count);

/// As Highway numbers it.
std::int64_t dispatched_target();

/// The same by name, such as "AVX2".
std::string_view target_name();

}  // namespace beamcheck::reflection::simd
