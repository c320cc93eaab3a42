// Traces one board, with a laser in each byte lane and the board in shuffle tables. All lasers take
// a step at once, and one that has stopped stays where it is.
//
// A byte can count any laser's cells. Until it stops, it crosses no wall between two cells twice,
// and it misses one of the three inner walls of nearly every cell on the rim. That leaves 251.

#if defined(BEAMCHECK_REFLECTION_SIMD_SINGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef BEAMCHECK_REFLECTION_SIMD_SINGLE
#undef BEAMCHECK_REFLECTION_SIMD_SINGLE
#else
#define BEAMCHECK_REFLECTION_SIMD_SINGLE
#endif

#include <bit>

#include "engine/reflection/simd_bordered.hpp"
#include "engine/reflection/simd_lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace beamcheck::reflection::simd::HWY_NAMESPACE {

/// For boards up to `most_side`, which sets how many tables each step has to search.
template <int most_side>
class SingleTracer {
 public:
  HWY_INLINE explicit SingleTracer(const Board& board)
      : layout_(bordered_layouts[board.side() - min_side]), side_(board.side()) {
    HWY_UNROLL(16)
    for (int index = 0; index < blocks; ++index) {
      const auto& [first_cell, offsets] = layout_.sources[index];
      const Bytes pieces = hn::LoadDup128(tag, Storage::cells(board) + first_cell);
      tables_[index].set(hn::TableLookupBytesOr0(look_up(tag, spot::by_piece, pieces),
                                                 hn::LoadDup128(tag, offsets.data())));
    }
    if (const Warps& warps = board.warps()) {
      warp_sum_ = spot_of(warps->front(), side_) + spot_of(warps->back(), side_);
    }
  }

  HWY_INLINE void trace(Clues& clues) const {
    Stops stops;
    for (std::size_t first = 0; first < lasers_of(side_); first += hn::Lanes(tag)) {
      fire(first, stops);
    }
    write_clues(clues, side_, [&](std::size_t first) HWY_ATTR {
      return hn::Or(hn::ShiftLeft<Storage::colour_width>(widen(&stops.lengths[first])),
                    widen(&stops.colours[first]));
    });
  }

 private:
  using Tag = hn::CappedTag<std::uint8_t, std::bit_ceil(lasers_of(most_side))>;
  using Bytes = hn::Vec<Tag>;
  static constexpr Tag tag{};
  static constexpr int blocks = blocks_for(most_side);

  /// Enough for most of the module's boards. Spare steps cost less than a mispredicted branch.
  static constexpr int least_steps = 10;

  struct alignas(most_lanes) Stops {
    std::uint8_t lengths[most_lanes];
    std::uint8_t colours[most_lanes];
  };

  /// Whatever is in no table is border.
  [[nodiscard]] HWY_INLINE Bytes spots_at(Bytes at) const {
    const Bytes offset = hn::And(at, all(tag, block - 1));
    const Bytes start = hn::AndNot(all(tag, block - 1), at);
    Bytes spots = hn::Zero(tag);
    HWY_UNROLL(16)
    for (int index = 0; index < blocks; ++index) {
      spots = hn::IfThenElse(hn::Eq(start, all(tag, index * block)),
                             hn::TableLookupBytes(tables_[index].get(), offset), spots);
    }
    return spots;
  }

  /// Follows a vector of lasers, from the one that is listed `first`.
  HWY_INLINE void fire(std::size_t first, Stops& stops) const {
    Bytes at = hn::Load(tag, &layout_.starts[first]);
    Bytes heading = hn::Load(tag, &layout_.headings[first]);
    Bytes gate = look_up(tag, spot::gates, heading);
    Bytes passed = hn::Zero(tag);
    for (int step = 1;; ++step) {
      const Bytes spots = spots_at(at);
      const auto stopped = hn::Eq(hn::And(spots, gate), hn::Zero(tag));
      if (step >= least_steps && hn::AllTrue(tag, stopped)) {
        return record(passed, spots, first, stops);
      }
      const auto jumps = hn::Eq(spots, all(tag, spot::warp));
      heading = hn::And(hn::Xor(heading, spots), all(tag, spot::turn_bits));
      gate = hn::IfThenZeroElse(stopped, look_up(tag, spot::gates, heading));
      at = hn::IfThenElse(jumps, hn::Sub(all(tag, warp_sum_), at), at);
      at = hn::Add(at, hn::IfThenZeroElse(stopped, look_up(tag, layout_.steps, heading)));
      const Bytes cells = hn::IfThenElse(jumps, all(tag, 2), all(tag, 1));
      passed = hn::Add(passed, hn::IfThenZeroElse(stopped, cells));
    }
  }

  /// The spot where a laser stops counts, unless it is border.
  static HWY_INLINE void record(Bytes passed, Bytes last_spots, std::size_t first, Stops& stops) {
    hn::Store(hn::Add(passed, hn::Min(last_spots, all(tag, 1))), tag, &stops.lengths[first]);
    hn::Store(hn::And(last_spots, all(tag, spot::colour_bits)), tag, &stops.colours[first]);
  }

  Stored<Tag> tables_[blocks];
  const BorderedLayout& layout_;
  int side_;
  int warp_sum_ = 0;
};

inline void trace_single(const Board& board, Clues& clues) {
  if (board.side() <= 5) return SingleTracer<5>(board).trace(clues);
  if (board.side() <= 8) return SingleTracer<8>(board).trace(clues);
  SingleTracer<max_side>(board).trace(clues);
}

}  // namespace beamcheck::reflection::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
