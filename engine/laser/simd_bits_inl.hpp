// What a scalar tracer does with shifts and bit scans, done in every lane by byte shuffles.

#if defined(BEAMCHECK_LASER_SIMD_BITS) == defined(HWY_TARGET_TOGGLE)
#ifdef BEAMCHECK_LASER_SIMD_BITS
#undef BEAMCHECK_LASER_SIMD_BITS
#else
#define BEAMCHECK_LASER_SIMD_BITS
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "beamcheck/laser/detail/line_masks.hpp"

HWY_BEFORE_NAMESPACE();
namespace beamcheck::laser::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using detail::Pack;

/// Arithmetic on the masks and offsets of as many boards as fill a vector.
template <class Word>
struct Bits {
  using Number = std::make_signed_t<Word>;
  using Tag = hn::CappedTag<Number, Pack<Word>::lanes>;
  using Vector = hn::Vec<Tag>;

  static constexpr Tag tag{};

  static HWY_INLINE Vector all(int number) { return hn::Set(tag, static_cast<Number>(number)); }

  static HWY_INLINE Vector load(const auto& lanes, std::size_t first) {
    return hn::Load(tag, reinterpret_cast<const Number*>(lanes.data() + first));
  }

  static HWY_INLINE void store(Vector value, auto& lanes, std::size_t first) {
    hn::Store(value, tag, reinterpret_cast<Number*>(lanes.data() + first));
  }

  static HWY_INLINE void flip(Vector bits, auto& lanes, std::size_t first) {
    store(hn::Xor(load(lanes, first), bits), lanes, first);
  }

#if HWY_TARGET == HWY_SCALAR

  static Vector low_bits(Vector count) {
    return all((1 << std::max<int>(hn::GetLane(count), 0)) - 1);
  }
  static Vector bit(Vector offset) { return low_bits(offset + all(1)) ^ low_bits(offset); }
  static Vector width(Vector mask) { return all(std::bit_width<Word>(hn::GetLane(mask))); }

#else

  using Table = std::array<std::int8_t, 16>;
  static constexpr hn::Repartition<std::int8_t, Tag> byte_tag{};

  /// Byte by byte. A negative index gives 0.
  static HWY_INLINE Vector look_up(const Table& table, Vector indices) {
    const auto entries = hn::LoadDup128(byte_tag, table.data());
    return hn::BitCast(tag, hn::TableLookupBytesOr0(entries, hn::BitCast(byte_tag, indices)));
  }

  /// For each byte of a lane, an offset as it counts from that byte's first bit, but at most 8.
  static HWY_INLINE Vector in_each_byte(Vector offset) {
    if constexpr (sizeof(Word) == 1) {
      return offset;
    } else {
      const Vector both =
          hn::Or(hn::And(offset, all(0xff)), hn::ShiftLeft<8>(hn::Sub(offset, all(8))));
      return hn::BitCast(tag, hn::Min(hn::BitCast(byte_tag, both), hn::Set(byte_tag, 8)));
    }
  }

  static HWY_INLINE Vector low_bits(Vector count) {
    static constexpr Table masks{0, 1, 3, 7, 15, 31, 63, 127, -1, -1};
    return look_up(masks, in_each_byte(count));
  }

  /// The bit at an offset, which is none outside the word.
  static HWY_INLINE Vector bit(Vector offset) {
    static constexpr Table bits{1, 2, 4, 8, 16, 32, 64, -128};
    return look_up(bits, in_each_byte(offset));
  }

  /// As `std::bit_width`.
  static HWY_INLINE Vector width(Vector mask) {
    static constexpr Table of_low{0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4};
    static constexpr Table of_high{0, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8};
    const hn::Repartition<std::uint8_t, Tag> bytes;
    const Vector high_nibbles = hn::BitCast(tag, hn::ShiftRight<4>(hn::BitCast(bytes, mask)));
    const Vector by_byte =
        hn::BitCast(tag, hn::Max(hn::BitCast(bytes, look_up(of_low, hn::And(mask, all(0x0f0f)))),
                                 hn::BitCast(bytes, look_up(of_high, high_nibbles))));
    if constexpr (sizeof(Word) == 1) {
      return by_byte;
    } else {
      const Vector of_top = hn::ShiftRight<8>(by_byte);
      return hn::IfThenElse(hn::Eq(of_top, all(0)), by_byte, hn::Add(of_top, all(8)));
    }
  }

#endif
};

}  // namespace beamcheck::laser::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
