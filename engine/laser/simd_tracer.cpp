// Traces a pack of small boards at once, one in each lane.
//
// A beam turns at every jump, and every board's starts along a row. So all lanes jump along rows,
// then all along columns, until the last beam has stopped. Each lane picks its own line's masks
// with a tree of selections, so there is no gather and no branch on a board.

#include "engine/laser/simd_tracer.hpp"

#include <bit>
#include <cstddef>
#include <cstring>
#include <tuple>
#include <type_traits>

// Highway compiles the rest of this file once for each instruction set.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/laser/simd_tracer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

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
      const Vector both = hn::Or(hn::And(offset, all(0xff)), hn::ShiftLeft<8>(offset - all(8)));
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

/// The beams of one vector's lanes of a pack. What a vector holds is never a member, because on
/// some processors it has no size.
template <class Word, bool lights>
class Flights : Bits<Word> {
  using Base = Bits<Word>;
  using Base::all, Base::bit, Base::low_bits, Base::tag, Base::width;
  using typename Base::Vector;
  using Mask = hn::Mask<typename Base::Tag>;
  using Line = detail::Line<std::array<Word, Pack<Word>::lanes>>;

  static constexpr int side = detail::line_cells<Word>;

 public:
  HWY_INLINE Flights(const Pack<Word>& pack, const Pack<Word>& next, std::size_t first_lane,
                     LitRows<Word>* lit)
      : pack_(pack), next_(&next), first_(first_lane), lit_(lit) {}

  HWY_INLINE void trace(Beam* beams) const {
    Vector row = load(pack_.outline.source.row);
    Vector col = load(pack_.outline.source.col);
    Vector backwards = load(pack_.outline.backwards);
    Vector length = all(0);
    Mask flying = hn::Eq(row, row);
    std::size_t round = 0;
    do {
      prefetch_next_pack(round++);
      HWY_FENCE;  // Or the compiler copies the whole pack to the stack, for want of registers.
      jump<false>(row, col, backwards, length, flying);
      jump<true>(col, row, backwards, length, flying);
    } while (!hn::AllFalse(tag, flying));
    finish(row, col, length, beams + first_);
  }

 private:
  HWY_INLINE Vector load(const auto& lanes) const { return Base::load(lanes, first_); }

  /// Memory fetches the pack after this one meanwhile, in parts, of which few packs skip any.
  HWY_INLINE void prefetch_next_pack(std::size_t round) const {
    constexpr std::size_t rounds = 4;
    const std::size_t share = sizeof(pack_) / pack_.lanes * hn::Lanes(tag);
    const char* const part = reinterpret_cast<const char*>(next_) +
                             sizeof(pack_) / pack_.lanes * first_ + round % rounds * share / rounds;
    for (std::size_t at = 0; at < share / rounds; at += 64) __builtin_prefetch(part + at);
  }

  /// Each lane's own of `count` lines, by the low bits of `index`.
  template <int count, auto plane>
  HWY_INLINE Vector select(const Line* lines, Vector index) const {
    if constexpr (count == 1) {
      return load(lines->*plane);
    } else {
      return hn::IfThenElse(hn::TestBit(index, all(count / 2)),
                            select<count / 2, plane>(lines + count / 2, index),
                            select<count / 2, plane>(lines, index));
    }
  }

  /// Moves each beam that is still flying along its line, to the next obstacle or out of the masks.
  template <bool along_column>
  HWY_INLINE void jump(Vector line, Vector& offset, Vector& backwards, Vector& length,
                       Mask& flying) const {
    const Line* const lines = &pack_.lines[along_column ? side : 0];
    const Vector slashes = select<side, &Line::slashes>(lines, line);
    const Vector backslashes = select<side, &Line::backslashes>(lines, line);
    const Vector forwards = hn::Not(backwards);
    const Vector ray = hn::Xor(low_bits(hn::Sub(offset, forwards)), forwards);
    const Vector ahead = hn::And(hn::Or(slashes, backslashes), ray);
    // Backwards the stop is the highest bit. Forwards it is just past the bits under the lowest.
    const Vector under_lowest = hn::AndNot(ahead, hn::Sub(ahead, all(1)));
    const Vector found =
        hn::Add(width(hn::IfVecThenElse(backwards, ahead, under_lowest)), backwards);
    const Vector stop = hn::IfThenElse(flying, found, offset);
    if constexpr (lights) light<along_column>(line, hn::Min(offset, stop), hn::Max(offset, stop));

    const Vector hit = bit(found);
    length = hn::Add(length, hn::Abs(hn::Sub(stop, offset)));
    offset = stop;
    flying = hn::AndNot(hn::Eq(hn::And(hn::Xor(slashes, backslashes), hit), all(0)), flying);
    // `\` keeps the direction along the line (right becomes down), and `/` reverses it.
    backwards = hn::Xor(forwards, hn::VecFromMask(tag, hn::Eq(hn::And(slashes, hit), all(0))));
  }

  /// Lights the cells of a line that lie between two offsets.
  template <bool along_column>
  HWY_INLINE void light(Vector line, Vector after, Vector before) const {
    Vector crossed = hn::AndNot(low_bits(hn::Add(after, all(1))), low_bits(before));
    Vector is_board_column = load(pack_.outline.transposed);
    if constexpr (along_column) {
      const Mask meets_source = hn::Eq(line, load(pack_.outline.source.col));
      const Vector source = hn::IfThenElseZero(meets_source, bit(load(pack_.outline.source.row)));
      crossed = hn::AndNot(source, crossed);
      is_board_column = hn::Not(is_board_column);
    }
    const Vector rows = hn::IfVecThenElse(is_board_column, crossed, bit(line));
    const Vector cols = hn::IfVecThenElse(is_board_column, bit(line), crossed);
#pragma GCC unroll 16
    for (int row = 0; row < side; ++row) {
      auto& lanes = lit_->rows[row];
      const Vector more = hn::IfThenElseZero(hn::TestBit(rows, all(1 << row)), cols);
      Base::store(hn::Or(load(lanes), more), lanes, first_);
    }
  }

  /// `length` counts the spot where each beam stopped, which only the target and the source do.
  HWY_INLINE void finish(Vector row, Vector col, Vector length, Beam* beams) const {
    const auto& outline = pack_.outline;
    const Mask inside =
        hn::And(hn::Gt(hn::Or(row, col), all(-1)),
                hn::And(hn::Lt(row, load(outline.size.row)), hn::Lt(col, load(outline.size.col))));
    const Mask at_target = is_at(outline.target, row, col);
    const Mask at_source = is_at(outline.source, row, col);
    Vector end = hn::IfThenElse(at_source, code(BeamEnd::loop), code(BeamEnd::wall));
    end = hn::IfThenElse(inside, end, code(BeamEnd::edge));
    end = hn::IfThenElse(at_target, code(BeamEnd::target), end);
    const Mask entered = hn::And(inside, hn::Or(at_target, at_source));
    store_beams(end, hn::IfThenElse(entered, length, hn::Sub(length, all(1))), beams);
  }

  HWY_INLINE Mask is_at(const auto& spot, Vector row, Vector col) const {
    return hn::And(hn::Eq(row, load(spot.row)), hn::Eq(col, load(spot.col)));
  }

  static HWY_INLINE Vector code(BeamEnd end) { return all(static_cast<int>(end)); }

  /// A `Beam` is two 32-bit words, of which the end is the first one's low byte.
  static HWY_INLINE void store_beams(Vector end, Vector length, Beam* beams) {
    static_assert(sizeof(Beam) == 8 && offsetof(Beam, length) == 4 &&
                  std::endian::native == std::endian::little);
    const hn::RebindToUnsigned<typename Base::Tag> words;
    const hn::CappedTag<std::uint32_t, Pack<Word>::lanes * sizeof(Word) / 4> wide;
    const hn::Rebind<Word, decltype(wide)> narrow;
    alignas(64) Word ends[Pack<Word>::lanes];
    alignas(64) Word lengths[Pack<Word>::lanes];
    hn::Store(hn::BitCast(words, end), words, ends);
    hn::Store(hn::BitCast(words, length), words, lengths);
    for (std::size_t lane = 0; lane < hn::Lanes(tag); lane += hn::Lanes(wide)) {
      hn::StoreInterleaved2(hn::PromoteTo(wide, hn::Load(narrow, ends + lane)),
                            hn::PromoteTo(wide, hn::Load(narrow, lengths + lane)), wide,
                            reinterpret_cast<std::uint32_t*>(beams + lane));
    }
  }

  const Pack<Word>& pack_;
  const Pack<Word>* next_;
  std::size_t first_;
  LitRows<Word>* lit_;
};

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
#pragma GCC unroll 16
  for (int index = 0; index < detail::line_cells<Word>; ++index) {
    const auto is_named = hn::Eq(line, B::all(index));
    auto& [old_slashes, old_backslashes] = lines[index];
    B::store(hn::Xor(B::load(old_slashes, lane), hn::IfThenElseZero(is_named, slashes)),
             old_slashes, lane);
    B::store(hn::Xor(B::load(old_backslashes, lane), hn::IfThenElseZero(is_named, backslashes)),
             old_backslashes, lane);
  }
}

template <class Word>
void flip(Pack<Word>& pack, const detail::Flip* flips) {
  using B = Bits<Word>;
  alignas(64) std::array<Word, Pack<Word>::lanes> rows, cols, slashes, backslashes;
  for (std::size_t lane = 0; lane < pack.lanes; ++lane) {
    const detail::Flip& one = flips[lane];
    rows[lane] = one.row, cols[lane] = one.col;
    slashes[lane] = static_cast<Word>(-one.bits.slashes);
    backslashes[lane] = static_cast<Word>(-one.bits.backslashes);
  }
  for (std::size_t lane = 0; lane < pack.lanes; lane += hn::Lanes(B::tag)) {
    const auto swap = hn::And(hn::Xor(B::load(rows, lane), B::load(cols, lane)),
                              B::load(pack.outline.transposed, lane));
    const auto row = hn::Xor(B::load(rows, lane), swap);
    const auto col = hn::Xor(B::load(cols, lane), swap);
    const auto slash = B::load(slashes, lane);
    const auto backslash = B::load(backslashes, lane);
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
  constexpr std::size_t block = 16 / sizeof(Word);  // Lanes are interleaved within blocks of these.
  for (std::size_t next = 0; next < fields; next += block) {
    const std::size_t first = std::min(next, fields - block);
    alignas(64) Word rows[2][block * lanes];
    for (std::size_t lane = 0; lane < lanes; lane += block) {
#pragma GCC unroll 16
      for (std::size_t row = 0; row < block; ++row) {
        const auto* const board = reinterpret_cast<const Word*>(boards[lane + row]);
        std::memcpy(&rows[0][row * lanes + lane], board + first, 16);
      }
    }
#pragma GCC unroll 4
    for (std::size_t round = 0; round < std::countr_zero(block); ++round) {
      const Word* const in = rows[round % 2];
      Word* const out =
          round + 1 == std::countr_zero(block) ? to + first * lanes : rows[1 - round % 2];
      for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
#pragma GCC unroll 8
        for (std::size_t row = 0; row < block / 2; ++row) {
          const auto one = hn::Load(tag, in + row * lanes + lane);
          const auto other = hn::Load(tag, in + (row + block / 2) * lanes + lane);
          hn::Store(hn::InterleaveLower(tag, one, other), tag, out + 2 * row * lanes + lane);
          hn::Store(hn::InterleaveUpper(tag, one, other), tag, out + (2 * row + 1) * lanes + lane);
        }
      }
    }
  }
#endif
}

template <class Word>
constexpr Kernels<Word> kernels_of{pack<Word>, flip<Word>, trace<Word>, trace_and_light<Word>,
                                   HWY_TARGET};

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
