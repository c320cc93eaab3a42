// What both kernels do with vectors: keep them, look them up, and write clues from them.

#if defined(BEAMCHECK_REFLECTION_SIMD_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef BEAMCHECK_REFLECTION_SIMD_LANES
#undef BEAMCHECK_REFLECTION_SIMD_LANES
#else
#define BEAMCHECK_REFLECTION_SIMD_LANES
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "engine/reflection/simd_rules.hpp"
#include "engine/reflection/storage.hpp"

HWY_BEFORE_NAMESPACE();
namespace beamcheck::reflection::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using reflection::detail::Storage;

/// A vector of bytes in memory, since SVE's own cannot be members or go in arrays.
template <class Tag>
struct alignas(hn::MaxLanes(Tag())) Stored {
  std::uint8_t bytes[hn::MaxLanes(Tag())];

  [[nodiscard]] HWY_INLINE hn::Vec<Tag> get() const { return hn::Load(Tag(), bytes); }
  HWY_INLINE void set(hn::Vec<Tag> value) { hn::Store(value, Tag(), bytes); }
};

template <class Tag>
HWY_INLINE hn::Vec<Tag> all(Tag tag, int value) {
  return hn::Set(tag, static_cast<hn::TFromD<Tag>>(value));
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> look_up(Tag tag, const Table& table, hn::Vec<Tag> indices) {
  return hn::TableLookupBytes(hn::LoadDup128(tag, table.data()), indices);
}

/// A clue in each lane, and no more of them than a block has bytes.
using WordTag = hn::CappedTag<std::uint16_t, block>;
using Words = hn::Vec<WordTag>;
constexpr WordTag word_tag;

HWY_INLINE Words widen(const std::uint8_t* bytes) {
  return hn::PromoteTo(word_tag, hn::Load(hn::Rebind<std::uint8_t, WordTag>(), bytes));
}

/// Takes clues that count only as far as the laser's stop, and adds a yellow one's way back.
HWY_INLINE Words with_way_back(Words one_way) {
  constexpr int yellow = static_cast<int>(Colour::yellow);
  const auto is_yellow = hn::TestBit(one_way, all(word_tag, yellow));
  const Words way_back = hn::Sub(one_way, all(word_tag, Storage::one_cell + yellow));
  return hn::Add(one_way, hn::IfThenElseZero(is_yellow, way_back));
}

/// Overwrites all of `clues`. `one_way` gives a vector of them by the index of its first, with zero
/// in any lanes after the last laser.
template <class OneWay>
HWY_INLINE void write_clues(Clues& clues, int side, OneWay one_way) {
  Storage::side(clues) = side;
  HWY_UNROLL(6)
  for (std::size_t first = 0; first < most_lasers; first += hn::Lanes(word_tag)) {
    const bool any = first < lasers_of(side);
    hn::StoreU(any ? with_way_back(one_way(first)) : hn::Zero(word_tag), word_tag,
               Storage::words(clues) + first);
  }
}

}  // namespace beamcheck::reflection::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
