// Traces boards of one size, one in each byte lane, and follows no laser.
//
// Instead it works out the outlook of a beam that enters each cell with each heading, which is that
// of the neighbour to which the cell sends it, plus one cell. A sweep from the top left carries
// outlooks along beams that head up or left, a sweep back does the same for down and right, and a
// few sweeps settle every edge. All lanes do the same work at the same address, so there is no
// gather, and no branch on what a cell holds.
//
// An outlook is last needed just as the opposite one is worked out, so each wall between two cells
// holds only one. That halves what must stay in the fastest cache.

#if defined(BEAMCHECK_REFLECTION_SIMD_SWEEPS) == defined(HWY_TARGET_TOGGLE)
#ifdef BEAMCHECK_REFLECTION_SIMD_SWEEPS
#undef BEAMCHECK_REFLECTION_SIMD_SWEEPS
#else
#define BEAMCHECK_REFLECTION_SIMD_SWEEPS
#endif

#include "engine/reflection/simd_lanes_inl.hpp"
#include "engine/reflection/simd_outlook.hpp"

HWY_BEFORE_NAMESPACE();
namespace beamcheck::reflection::simd::HWY_NAMESPACE {

using BatchTag = hn::CappedTag<std::uint8_t, most_lanes>;

/// A byte for each board.
using Lanes = Stored<BatchTag>;

class Sweeper {
 public:
  explicit Sweeper(int side) : side_(side) {
    const int cells = side * side;
    for (int index = 0; index < cells; ++index) {
      cells_[index].top.set(all(tag, outlook::unknown));
      cells_[index].left.set(all(tag, outlook::unknown));
    }
    for (int index = 0; index < side; ++index) {
      open(cells_[index].top);
      open(cells_[cells + index].top);
    }
    for (int index = 0; index <= cells; index += side) open(cells_[index].left);
    for (Lanes& lanes : beyond_warp_) lanes.set(all(tag, outlook::unknown));
  }

  /// For the caller to fill, in row-major order.
  Lanes& pieces(int index) { return cells_[index].pieces; }

  /// The outlook of each edge's laser, in listed order, once there has been a sweep each way.
  Lanes* lasers() { return lasers_; }

  /// The boards with a laser whose outlook is unknown.
  [[nodiscard]] HWY_INLINE hn::Mask<BatchTag> unsettled() const {
    Bytes greatest = hn::Zero(tag);
    for (std::size_t index = 0; index < lasers_of(side_); index += 2) {
      greatest = hn::Max(greatest, hn::Max(lasers_[index].get(), lasers_[index + 1].get()));
    }
    return hn::Eq(greatest, all(tag, outlook::unknown));
  }

  /// Visits the cells against two headings, which `\` turns into each other.
  template <Heading vertical, Heading horizontal, class Action>
  HWY_INLINE void sweep(Action before_each_row) {
    constexpr bool forward = vertical == Heading::up;
    const std::ptrdiff_t side = side_;
    Lanes* const row_lasers = lasers_on(forward ? Side::right : Side::left);
    Lanes* const col_lasers = lasers_on(forward ? Side::bottom : Side::top);
    Bytes warp_v = beyond_warp(vertical).get();
    Bytes warp_h = beyond_warp(horizontal).get();
    for (std::ptrdiff_t done = 0; done < side; ++done) {
      before_each_row();
      const std::ptrdiff_t row = forward ? done : side - 1 - done;
      Cell* const first = &cells_[row * side + (forward ? 0 : side - 1)];
      sweep_row<vertical, horizontal>(first, side, warp_v, warp_h);
      collect(cells_[(forward ? row + 1 : row) * side].left, row_lasers[row]);
    }
    for (std::ptrdiff_t col = 0; col < side; ++col) {
      collect(cells_[(forward ? side * side : 0) + col].top, col_lasers[col]);
    }
    beyond_warp(vertical).set(warp_v);
    beyond_warp(horizontal).set(warp_h);
  }

 private:
  using Bytes = hn::Vec<BatchTag>;
  static constexpr BatchTag tag{};

  /// Its other two walls are those of the next cell and of the one below, even at the rim.
  struct Cell {
    Lanes pieces;
    Lanes top;
    Lanes left;
  };

  /// The outlook of a beam that enters a cell, from those of the ways on. A sweep meets the two
  /// warps by turns, so each takes the way straight on that the other left behind.
  template <Heading heading>
  static HWY_INLINE Bytes entering(Bytes pieces, Bytes straight, Bytes by_backslash, Bytes by_slash,
                                   Bytes& beyond_warp) {
    const auto is_warp = hn::Eq(pieces, all(tag, static_cast<int>(Piece::warp)));
    const Bytes way = look_up(tag, outlook::ways, pieces);
    Bytes onward = hn::IfThenElse(is_warp, beyond_warp, by_slash);
    beyond_warp = hn::IfThenElse(is_warp, straight, beyond_warp);
    onward = hn::IfThenElse(hn::Eq(way, all(tag, outlook::by_backslash)), by_backslash, onward);
    onward = hn::IfThenElse(hn::Eq(way, all(tag, outlook::straight)), straight, onward);
    onward = hn::Min(onward, look_up(tag, outlook::stops<heading>, pieces));
    return hn::SaturatedAdd(onward, look_up(tag, outlook::lengths, pieces));
  }

  /// The walls that the beams head for hold this sweep's outlooks. Those by which they enter hold
  /// the last sweep's, and get the cell's own.
  template <Heading vertical, Heading horizontal>
  static HWY_INLINE void sweep_row(Cell* first, std::ptrdiff_t side, Bytes& warp_v, Bytes& warp_h) {
    constexpr bool forward = vertical == Heading::up;
    Bytes ahead_h = all(tag, outlook::leaves);
    for (std::ptrdiff_t done = 0; done < side; ++done) {
      Cell* const here = forward ? first + done : first - done;
      Lanes& entry_v = here[forward ? side : 0].top;
      Lanes& entry_h = here[forward ? 1 : 0].left;
      const Bytes pieces = here->pieces.get();
      const Bytes ahead_v = here[forward ? 0 : side].top.get();
      const Bytes own_h = entering<horizontal>(pieces, ahead_h, ahead_v, entry_v.get(), warp_h);
      entry_v.set(entering<vertical>(pieces, ahead_v, ahead_h, entry_h.get(), warp_v));
      entry_h.set(own_h);
      ahead_h = own_h;
    }
  }

  static HWY_INLINE void open(Lanes& outer_wall) { outer_wall.set(all(tag, outlook::leaves)); }

  static HWY_INLINE void collect(Lanes& outer_wall, Lanes& laser) {
    laser.set(outer_wall.get());
    open(outer_wall);
  }

  Lanes* lasers_on(Side side) { return &lasers_[static_cast<std::ptrdiff_t>(side) * side_]; }
  Lanes& beyond_warp(Heading heading) { return beyond_warp_[static_cast<int>(heading)]; }

  Cell cells_[max_cells + max_side];
  Lanes lasers_[most_lasers];
  Lanes beyond_warp_[all_headings.size()];
  int side_;
};

}  // namespace beamcheck::reflection::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
