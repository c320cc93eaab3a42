// Transposes boards into vector lanes, and results back out of them.
//
// The guard is Highway's kind, which lets a header in once for each instruction set.

#if defined(BEAMCHECK_SIMD_TRANSPOSE) == defined(HWY_TARGET_TOGGLE)
#ifdef BEAMCHECK_SIMD_TRANSPOSE
#undef BEAMCHECK_SIMD_TRANSPOSE
#else
#define BEAMCHECK_SIMD_TRANSPOSE
#endif

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace beamcheck::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Lanes are interleaved within blocks of 16 bytes.
template <class T>
constexpr std::size_t block_lanes = 16 / sizeof(T);

template <class Tag, class T>
HWY_INLINE void interleave_halves(Tag tag, const T* from, std::size_t from_stride, T* to,
                                  std::size_t to_stride) {
  constexpr std::size_t half = block_lanes<T> / 2;
  HWY_UNROLL(8)
  for (std::size_t row = 0; row < half; ++row) {
    const auto first = hn::Load(tag, from + row * from_stride);
    const auto second = hn::Load(tag, from + (row + half) * from_stride);
    hn::Store(hn::InterleaveLower(tag, first, second), tag, to + 2 * row * to_stride);
    hn::Store(hn::InterleaveUpper(tag, first, second), tag, to + (2 * row + 1) * to_stride);
  }
}

/// Transposes each square block of `block_lanes` vectors, which lie `stride` lanes apart. `to` may
/// be `from`.
template <class Tag, class T>
HWY_INLINE void transpose_blocks(Tag tag, const T* from, T* to, std::size_t stride) {
  static_assert(sizeof(T) <= 2);
  constexpr std::size_t lanes = hn::MaxLanes(Tag());
  alignas(64) T once[block_lanes<T> * lanes];
  alignas(64) T twice[block_lanes<T> * lanes];
  interleave_halves(tag, from, stride, once, lanes);
  interleave_halves(tag, once, lanes, twice, lanes);
  if constexpr (sizeof(T) == 1) interleave_halves(tag, twice, lanes, once, lanes);
  interleave_halves(tag, sizeof(T) == 1 ? once : twice, lanes, to, stride);
}

}  // namespace beamcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
