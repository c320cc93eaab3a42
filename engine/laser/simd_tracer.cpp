// Fills, edits, traces and draws packs, on the best instruction set that the processor has.

#include "engine/laser/simd_tracer.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <tuple>

// Highway compiles the rest of this file once for each instruction set.
// clang-format off
#include "engine/simd_inlining.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/laser/simd_tracer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "engine/laser/simd_draw_inl.hpp"
#include "engine/laser/simd_flights_inl.hpp"
#if HWY_TARGET != HWY_SCALAR
#include "engine/simd_transpose_inl.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace beamcheck::laser::simd::HWY_NAMESPACE {

template <class Word>
void trace(const Pack<Word>& pack, const Pack<Word>& next, Beam* beams) {
  for (std::size_t lane = 0; lane < pack.lanes; lane += hn::Lanes(Bits<Word>::tag)) {
    Flights<Word, false>(pack, next, lane, nullptr).trace(beams);
  }
}

template <class Word>
void trace_and_light(const Pack<Word>& pack, const Pack<Word>& next, Beam* beams,
                     LitRows<Word>& lit) {
  lit = {};
  for (std::size_t lane = 0; lane < pack.lanes; lane += hn::Lanes(Bits<Word>::tag)) {
    Flights<Word, true>(pack, next, lane, &lit).trace(beams);
  }
}

/// Flips bits in the line that each lane names.
template <class Word, class Vector>
HWY_INLINE void flip_lines(auto* lines, std::size_t lane, Vector line, Vector slashes,
                           Vector backslashes) {
  using B = Bits<Word>;
  HWY_UNROLL(16)
  for (int index = 0; index < detail::line_cells<Word>; ++index) {
    const auto is_named = hn::Eq(line, B::all(index));
    B::flip(hn::IfThenElseZero(is_named, slashes), lines[index].slashes, lane);
    B::flip(hn::IfThenElseZero(is_named, backslashes), lines[index].backslashes, lane);
  }
}

/// Each field of a pack's edits, by lane. A bit that flips is spread over its whole word.
template <class Word>
struct alignas(64) FlipLanes {
  std::array<Word, Pack<Word>::lanes> rows, cols, slashes, backslashes;

  HWY_INLINE explicit FlipLanes(const detail::Flip* flips) {
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
      rows[lane] = flips[lane].row;
      cols[lane] = flips[lane].col;
      slashes[lane] = static_cast<Word>(-flips[lane].bits.slashes);
      backslashes[lane] = static_cast<Word>(-flips[lane].bits.backslashes);
    }
  }
};

template <class Word>
void flip(Pack<Word>& pack, const detail::Flip* flips) {
  using B = Bits<Word>;
  const FlipLanes<Word> edits(flips);
  for (std::size_t lane = 0; lane < pack.lanes; lane += hn::Lanes(B::tag)) {
    const auto swap = hn::And(hn::Xor(B::load(edits.rows, lane), B::load(edits.cols, lane)),
                              B::load(pack.outline.transposed, lane));
    const auto row = hn::Xor(B::load(edits.rows, lane), swap);
    const auto col = hn::Xor(B::load(edits.cols, lane), swap);
    const auto slash = B::load(edits.slashes, lane);
    const auto backslash = B::load(edits.backslashes, lane);
    flip_lines<Word>(&pack.lines[0], lane, row, hn::And(slash, B::bit(col)),
                     hn::And(backslash, B::bit(col)));
    flip_lines<Word>(&pack.lines[detail::line_cells<Word>], lane, col, hn::And(slash, B::bit(row)),
                     hn::And(backslash, B::bit(row)));
  }
}

/// A board's masks and a pack have the same fields in the same order, so packing is transposing.
template <class Word>
void pack(const detail::LineMasks<Word>* const* boards, Pack<Word>& pack) {
  constexpr std::size_t lanes = Pack<Word>::lanes;
  constexpr std::size_t fields = sizeof(detail::LineMasks<Word>) / sizeof(Word);
  static_assert(sizeof(pack) == fields * lanes * sizeof(Word));
  auto* const to = reinterpret_cast<Word*>(&pack);
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < fields * lanes; ++i) {
    to[i] = reinterpret_cast<const Word*>(boards[i % lanes])[i / lanes];
  }
#else
  const hn::CappedTag<Word, lanes> tag;
  constexpr std::size_t block = beamcheck::HWY_NAMESPACE::block_lanes<Word>;
  for (std::size_t next = 0; next < fields; next += block) {
    const std::size_t first = std::min(next, fields - block);
    alignas(64) Word rows[block * lanes];
    for (std::size_t lane = 0; lane < lanes; lane += block) {
      HWY_UNROLL(16)
      for (std::size_t row = 0; row < block; ++row) {
        const auto* const board = reinterpret_cast<const Word*>(boards[lane + row]);
        std::memcpy(&rows[row * lanes + lane], board + first, block * sizeof(Word));
      }
    }
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
      beamcheck::HWY_NAMESPACE::transpose_blocks(tag, rows + lane, to + first * lanes + lane,
                                                 lanes);
    }
  }
#endif
}

template <class Word>
constexpr Kernels<Word> kernels_of{pack<Word>, flip<Word>, trace<Word>, trace_and_light<Word>,
                                   draw<Word>, HWY_TARGET};

using AllKernels = std::tuple<Kernels<std::uint8_t>, Kernels<std::uint16_t>>;

AllKernels all_kernels() { return {kernels_of<std::uint8_t>, kernels_of<std::uint16_t>}; }

}  // namespace beamcheck::laser::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beamcheck::laser::simd {

HWY_EXPORT(all_kernels);

template <class Word>
Kernels<Word> kernels() {
  return std::get<Kernels<Word>>(HWY_DYNAMIC_DISPATCH(all_kernels)());
}

template Kernels<std::uint8_t> kernels();
template Kernels<std::uint16_t> kernels();

}  // namespace beamcheck::laser::simd
#endif
