// Picks the instruction set, and for each run of boards the kernel that is faster.

#include <algorithm>
#include <stdexcept>

#include "engine/reflection/reference_tracer.hpp"
#include "engine/reflection/simd_dispatch.hpp"

// Highway compiles the rest of this file once for each instruction set.
// clang-format off
#include "engine/simd_inlining.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/reflection/simd_tracer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#if HWY_TARGET != HWY_SCALAR
#include "engine/reflection/simd_batch_inl.hpp"
#include "engine/reflection/simd_single_inl.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace beamcheck::reflection::simd::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

// With one lane there is nothing to gain.
KernelCounts trace_one(const Board& board, Clues& clues) {
  clues = reference_trace(board);
  return {};
}

KernelCounts trace_all(std::span<const Board> boards, std::span<Clues> clues) {
  for (std::size_t i = 0; i < boards.size(); ++i) trace_one(boards[i], clues[i]);
  return {};
}

#else

KernelCounts trace_one(const Board& board, Clues& clues) {
  trace_single(board, clues);
  return {.alone = 1};
}

/// How many of the first boards can share a batch.
std::size_t run_length(std::span<const Board> boards) {
  const std::size_t most = std::min(boards.size(), hn::Lanes(batch_tag));
  std::size_t count = 1;
  while (count < most && boards[count].side() == boards.front().side()) ++count;
  return count;
}

KernelCounts trace_all(std::span<const Board> boards, std::span<Clues> clues) {
  // A batch costs nearly as much however few of its lanes are used. This is the measured
  // break-even.
  const std::size_t shortest_batch = std::min<std::size_t>(hn::Lanes(batch_tag) * 3 / 8, 16);
  const std::size_t total = boards.size();
  std::size_t alone = 0;
  while (!boards.empty()) {
    const std::size_t count = run_length(boards);
    if (count >= shortest_batch) {
      alone += trace_batch(boards.first(count), clues.first(count), boards.subspan(count));
    } else {
      for (std::size_t i = 0; i < count; ++i, ++alone) trace_single(boards[i], clues[i]);
    }
    boards = boards.subspan(count);
    clues = clues.subspan(count);
  }
  return {.swept = total - alone, .alone = alone};
}

#endif

std::int64_t target() { return HWY_TARGET; }

}  // namespace beamcheck::reflection::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beamcheck::reflection {
namespace simd {

HWY_EXPORT(trace_all);
HWY_EXPORT(trace_one);
HWY_EXPORT(target);

KernelCounts dispatch(std::span<const Board> boards, std::span<Clues> clues) {
  return HWY_DYNAMIC_DISPATCH(trace_all)(boards, clues);
}

KernelCounts dispatch(const Board& board, Clues& clues) {
  return HWY_DYNAMIC_DISPATCH(trace_one)(board, clues);
}

std::int64_t dispatched_target() { return HWY_DYNAMIC_DISPATCH(target)(); }

}  // namespace simd

void trace(std::span<const Board> boards, std::span<Clues> clues) {
  if (boards.size() != clues.size()) throw std::invalid_argument("each board needs its own clues");
  simd::dispatch(boards, clues);
}

Clues trace(const Board& board) {
  Clues clues;
  simd::dispatch(board, clues);
  return clues;
}

std::string_view simd::target_name() { return hwy::TargetName(simd::dispatched_target()); }

}  // namespace beamcheck::reflection
#endif
