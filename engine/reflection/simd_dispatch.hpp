#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "beamcheck/reflection/clues.hpp"

namespace beamcheck::reflection::simd {

/// How many boards' clues came from each kernel, by which a test can tell that the SIMD code did
/// the work. Any other board was left to the reference tracer.
struct KernelCounts {
  std::size_t swept = 0;
  std::size_t alone = 0;

  friend bool operator==(KernelCounts, KernelCounts) = default;
};

/// Traces with the best instruction set.
KernelCounts dispatch(std::span<const Board> boards, std::span<Clues> clues);
KernelCounts dispatch(const Board& board, Clues& clues);

/// The instruction set in use, as Highway numbers it.
std::int64_t dispatched_target();

/// The same by name, such as "AVX2".
std::string_view target_name();

}  // namespace beamcheck::reflection::simd
