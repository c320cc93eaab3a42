#pragma once

#include <span>

#include "beamcheck/laser/beam.hpp"
#include "beamcheck/laser/detail/line_masks.hpp"

namespace beamcheck::laser::detail {

/// How many boards past 16x16 are worth tracing together.
inline constexpr std::size_t large_group = 128;

/// Traces up to `large_group` boards, which waits for memory less than one at a time does.
void trace_group(std::span<const LineMasks<std::uint64_t>* const> boards, Beam* beams);

}  // namespace beamcheck::laser::detail
