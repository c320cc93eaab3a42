// Traces a pack of small boards at once, one in each lane.
//
// A beam turns at every jump, and every board's starts along a row. So all lanes jump along rows,
// then all along columns, until the last beam has stopped. Each lane picks its own line's masks
// with a tree of selections, so there is no gather and no branch on a board.

#if defined(BEAMCHECK_LASER_SIMD_FLIGHTS) == defined(HWY_TARGET_TOGGLE)
#ifdef BEAMCHECK_LASER_SIMD_FLIGHTS
#undef BEAMCHECK_LASER_SIMD_FLIGHTS
#else
#define BEAMCHECK_LASER_SIMD_FLIGHTS
#endif

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "engine/laser/simd_bits_inl.hpp"
#include "engine/laser/simd_tracer.hpp"

HWY_BEFORE_NAMESPACE();
namespace beamcheck::laser::simd::HWY_NAMESPACE {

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

  /// Prefetches a quarter of the next pack in each round. Few packs take fewer than four rounds.
  HWY_INLINE void prefetch_next_pack(std::size_t round) const {
    constexpr std::size_t rounds = 4;
    const std::size_t share = sizeof(pack_) / pack_.lanes * hn::Lanes(tag);
    const char* const part = reinterpret_cast<const char*>(next_) +
                             sizeof(pack_) / pack_.lanes * first_ + round % rounds * share / rounds;
    for (std::size_t at = 0; at < share / rounds; at += 64) __builtin_prefetch(part + at);
  }

  /// Picks one of `count` lines for each lane, by the low bits of `index`.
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
    HWY_UNROLL(16)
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

}  // namespace beamcheck::laser::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
