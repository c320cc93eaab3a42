// Traces up to 32 boards at once, one in each byte lane, and follows no laser.
//
// Instead it works out the outlook of a beam that enters each cell with each heading, which is that
// of the neighbour to which the cell sends it, plus one cell. A sweep from the top left carries
// outlooks along beams that head up or left, a sweep back does the same for down and right, and a
// few rounds settle every edge. All lanes do the same work at the same address, so there is no
// gather and no branch to mispredict.
//
// A laser that is turned back retraces its way, so a byte need only count to the turn. The rare
// one that is too long even so, or that twists long after the rest are known, is walked by itself.

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "engine/reflection/edges.hpp"
#include "engine/reflection/reference_tracer.hpp"
#include "engine/reflection/simd_dispatch.hpp"
#include "engine/reflection/simd_rules.hpp"
#include "engine/reflection/storage.hpp"

// Highway compiles the rest of this file once for each instruction set.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/reflection/simd_tracer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace beamcheck::reflection::simd::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

// With one lane there is nothing to gain.
std::size_t trace_all(const Board* boards, Clues* clues, std::size_t count) {
  std::size_t walked = 0;
  for (std::size_t i = 0; i < count; ++i) {
    clues[i] = reference_trace(boards[i]);
    walked += all_sides.size() * boards[i].side();
  }
  return walked;
}

#else

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t most_lanes = 32;  // With more, a 12x12 batch would not fit the fastest cache.
constexpr int block = 16;               // Bytes are shuffled within blocks of this many.

using Tag = hn::CappedTag<std::uint8_t, most_lanes>;
using Bytes = hn::Vec<Tag>;
constexpr Tag tag;

/// A byte for each board.
struct alignas(most_lanes) Lanes {
  std::uint8_t bytes[most_lanes];

  [[nodiscard]] HWY_INLINE Bytes get() const { return hn::Load(tag, bytes); }
  HWY_INLINE void set(Bytes value) { hn::Store(value, tag, bytes); }
};

HWY_INLINE Bytes all(std::uint8_t byte) { return hn::Set(tag, byte); }

HWY_INLINE Bytes look_up(const Table& table, Bytes pieces) {
  return hn::TableLookupBytes(hn::LoadDup128(tag, table.data()), pieces);
}

HWY_INLINE Bytes if_top_bit(Bytes bits, Bytes yes, Bytes no) {
  const hn::RebindToSigned<Tag> sign;
  auto condition = hn::BitCast(sign, bits);
  // Highway 1.0.3 takes the bytes for a ready mask here, which holds only from SSE4 on.
  if (HWY_TARGET == HWY_SSSE3) condition = hn::VecFromMask(sign, hn::Lt(condition, hn::Zero(sign)));
  return hn::BitCast(
      tag, hn::IfNegativeThenElse(condition, hn::BitCast(sign, yes), hn::BitCast(sign, no)));
}

HWY_INLINE void riffle(const Lanes* from, Lanes* to) {
#pragma GCC unroll 8
  for (int row = 0; row < block / 2; ++row) {
    const Bytes first = from[row].get();
    const Bytes second = from[row + block / 2].get();
    to[2 * row].set(hn::InterleaveLower(tag, first, second));
    to[2 * row + 1].set(hn::InterleaveUpper(tag, first, second));
  }
}

/// Transposes each 16x16 block of 16 rows.
HWY_INLINE void transpose(const Lanes* from, Lanes* to) {
  Lanes once[block];
  Lanes twice[block];
  riffle(from, once);
  riffle(once, twice);
  riffle(twice, once);
  riffle(once, to);
}

/// Where a board's 16 bytes lie in the rows of a transposition.
HWY_INLINE std::uint8_t* slot_of(Lanes* rows, std::size_t board) {
  return rows[board % block].bytes + board / block * block;
}

/// Boards of one size, no more of them than there are lanes.
class Batch {
 public:
  Batch(const Board* boards, std::size_t count)
      : boards_(boards), count_(count), side_(boards->side()), stride_(side_ + 2) {
    load_pieces();
    forget_outlooks();
  }

  /// Returns how many lasers had to be walked.
  std::size_t trace(Clues* clues) {
    std::size_t unknown = SIZE_MAX;
    for (std::size_t before = 0; unknown != 0 && unknown != before;) {
      sweep<Heading::up>();
      sweep<Heading::down>();
      before = std::exchange(unknown, count_unknown());
    }
    store_clues(clues);
    return unknown == 0 ? 0 : walk_unknown(clues);
  }

 private:
  static constexpr int most_spots = (max_side + 2) * (max_side + 2);

  /// Outlooks are kept for the cells and for a border around them.
  [[nodiscard]] int spot_of(Position at) const { return (at.row + 1) * stride_ + at.col + 1; }

  /// Of the beam that enters the neighbour of a spot.
  template <Heading heading>
  [[nodiscard]] HWY_INLINE Bytes ahead(int spot) const {
    constexpr Position step = neighbour({}, heading);
    return outlooks_[spot + step.row * stride_ + step.col][static_cast<int>(heading)].get();
  }

  [[nodiscard]] const Lanes& outlook_of(Edge edge) const {
    const auto [from, heading] = laser_from(edge, side_);
    return outlooks_[spot_of(neighbour(from, heading))][static_cast<int>(heading)];
  }

  // Spare lanes repeat the last board, so that they settle when it does.
  void load_pieces() {
    for (int first = 0; first < side_ * side_; first += block) {
      Lanes rows[block];
      for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
        const Board& board = boards_[std::min(lane, count_ - 1)];
        std::memcpy(slot_of(rows, lane), &reflection::detail::Storage::of(board)[first], block);
      }
      transpose(rows, &pieces_[first]);
    }
  }

  void forget_outlooks() {
    for (int row = -1; row <= side_; ++row) {
      for (int col = -1; col <= side_; ++col) {
        const bool inside = Size{side_, side_}.contains({row, col});
        const Bytes value = all(inside ? outlook::unknown : outlook::leaves);
        for (Lanes& lanes : outlooks_[spot_of({row, col})]) lanes.set(value);
      }
    }
    for (Lanes& lanes : beyond_warp_) lanes.set(all(outlook::unknown));
  }

  /// The outlook of a beam that enters a cell, from those of the ways on. A sweep meets the two
  /// warps by turns, so each swaps the way straight on for the one that the other left behind.
  template <Heading heading>
  static HWY_INLINE Bytes entering(Bytes pieces, Bytes straight, Bytes by_backslash, Bytes by_slash,
                                   Bytes& beyond_warp) {
    const auto is_warp = hn::Eq(pieces, all(static_cast<std::uint8_t>(Piece::warp)));
    const Bytes turn = look_up(turns<heading>, pieces);
    Bytes onward = hn::IfThenElse(is_warp, beyond_warp, straight);
    beyond_warp = hn::IfThenElse(is_warp, straight, beyond_warp);
    onward = if_top_bit(turn, by_backslash, if_top_bit(hn::Add(turn, turn), by_slash, onward));
    onward = hn::Min(onward, look_up(stops<heading>, pieces));
    return hn::SaturatedAdd(onward, look_up(lengths, pieces));
  }

  /// Visits the cells against `vertical` and against the heading into which `\` turns it.
  template <Heading vertical>
  HWY_INLINE void sweep() {
    constexpr Heading horizontal = across_backslash(vertical);
    constexpr int step = vertical == Heading::up ? 1 : -1;
    constexpr int v = static_cast<int>(vertical);
    constexpr int h = static_cast<int>(horizontal);
    const int side = side_;
    const int first = step > 0 ? 0 : side - 1;
    Bytes warp_v = beyond_warp_[v].get();
    Bytes warp_h = beyond_warp_[h].get();
    for (int rows_done = 0, row = first; rows_done < side; ++rows_done, row += step) {
      const Lanes* cell = &pieces_[row * side + first];
      int spot = spot_of({row, first});
      Bytes along = all(outlook::leaves);
      for (int done = 0; done < side; ++done, cell += step, spot += step) {
        const Bytes pieces = cell->get();
        const Bytes above = ahead<vertical>(spot);
        outlooks_[spot][v].set(
            entering<vertical>(pieces, above, along, ahead<across_slash(vertical)>(spot), warp_v));
        along = entering<horizontal>(pieces, along, above, ahead<across_slash(horizontal)>(spot),
                                     warp_h);
        outlooks_[spot][h].set(along);
      }
    }
    beyond_warp_[v].set(warp_v);
    beyond_warp_[h].set(warp_h);
  }

  [[nodiscard]] std::size_t count_unknown() const {
    std::size_t count = 0;
    for (const Side side : all_sides) {
      for (int index = 0; index < side_; ++index) {
        count += hn::CountTrue(tag, hn::Eq(outlook_of({side, index}).get(), all(outlook::unknown)));
      }
    }
    return count;
  }

  /// The two bytes of a Clue: the length times four, plus the colour.
  static HWY_INLINE void spell_clue(Bytes value, Lanes* bytes) {
    constexpr int low = std::endian::native == std::endian::little ? 0 : 1;
    const Bytes end = hn::And(value, all(outlook::end_bits));
    const Bytes there = hn::Xor(value, end);
    const auto is_yellow = hn::Eq(end, all(outlook::turned_back));
    const Bytes back = hn::IfThenElseZero(is_yellow, hn::Sub(there, all(outlook::one_cell)));
    const Bytes length = hn::Add(there, back);
    const auto carries = hn::Ne(length, hn::SaturatedAdd(there, back));
    bytes[low].set(hn::Or(length, look_up(colours, end)));
    bytes[1 - low].set(hn::IfThenElseZero(carries, all(1)));
  }

  void store_clues(Clues* clues) const {
    Lanes bytes[sizeof(Clue) * all_sides.size() * max_side];
    int count = 0;
    for (const Side side : all_sides) {
      for (int index = 0; index < side_; ++index, count += 2) {
        spell_clue(outlook_of({side, index}).get(), &bytes[count]);
      }
    }
    for (; count % block != 0; ++count) bytes[count].set(hn::Zero(tag));
    std::fill_n(clues, count_, Clues(side_));
    for (int first = 0; first < count; first += block) {
      Lanes rows[block];
      transpose(&bytes[first], rows);
      for (std::size_t lane = 0; lane < count_; ++lane) {
        std::memcpy(
            std::as_writable_bytes(reflection::detail::Storage::of(clues[lane])).data() + first,
            slot_of(rows, lane), block);
      }
    }
  }

  std::size_t walk_unknown(Clues* clues) const {
    std::size_t walked = 0;
    for (const Side side : all_sides) {
      for (Edge edge{side, 0}; edge.index < side_; ++edge.index) {
        const Lanes& lanes = outlook_of(edge);
        if (hn::AllTrue(tag, hn::Ne(lanes.get(), all(outlook::unknown)))) continue;
        for (std::size_t lane = 0; lane < count_; ++lane) {
          if (lanes.bytes[lane] != outlook::unknown) continue;
          clues[lane][edge] = reference_clue(boards_[lane], edge);
          ++walked;
        }
      }
    }
    return walked;
  }

  const Board* boards_;
  std::size_t count_;
  int side_;
  int stride_;
  Lanes pieces_[max_cells];
  Lanes outlooks_[most_spots][all_headings.size()];
  Lanes beyond_warp_[all_headings.size()];
};

std::size_t trace_all(const Board* boards, Clues* clues, std::size_t count) {
  std::size_t walked = 0;
  for (std::size_t first = 0, end = 0; first < count; first = end) {
    const std::size_t most = std::min(count, first + hn::Lanes(tag));
    while (end < most && boards[end].side() == boards[first].side()) ++end;
    walked += Batch(boards + first, end - first).trace(clues + first);
  }
  return walked;
}

#endif

std::int64_t target() { return HWY_TARGET; }

}  // namespace beamcheck::reflection::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beamcheck::reflection {
namespace simd {

HWY_EXPORT(trace_all);
HWY_EXPORT(target);

std::size_t dispatch(const Board* boards, Clues* clues, std::size_t count) {
  return HWY_DYNAMIC_DISPATCH(trace_all)(boards, clues, count);
}

std::int64_t dispatched_target() { return HWY_DYNAMIC_DISPATCH(target)(); }

}  // namespace simd

void trace(std::span<const Board> boards, std::span<Clues> clues) {
  if (boards.size() != clues.size()) throw std::invalid_argument("each board needs its own clues");
  simd::dispatch(boards.data(), clues.data(), boards.size());
}

Clues trace(const Board& board) {
  Clues clues;
  simd::dispatch(&board, &clues, 1);
  return clues;
}

std::string_view simd::target_name() { return hwy::TargetName(simd::dispatched_target()); }

}  // namespace beamcheck::reflection
#endif
