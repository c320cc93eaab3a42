// Takes a batch of boards into byte lanes, sweeps them, and takes their clues out again.

#if defined(BEAMCHECK_REFLECTION_SIMD_BATCH) == defined(HWY_TARGET_TOGGLE)
#ifdef BEAMCHECK_REFLECTION_SIMD_BATCH
#undef BEAMCHECK_REFLECTION_SIMD_BATCH
#else
#define BEAMCHECK_REFLECTION_SIMD_BATCH
#endif

#include <hwy/cache_control.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "engine/reflection/simd_single_inl.hpp"
#include "engine/reflection/simd_sweeps_inl.hpp"
#include "engine/simd_transpose_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace beamcheck::reflection::simd::HWY_NAMESPACE {

constexpr BatchTag batch_tag;

HWY_INLINE void transpose(Lanes* rows) {
  auto* const bytes = reinterpret_cast<std::uint8_t*>(rows);
  beamcheck::HWY_NAMESPACE::transpose_blocks(batch_tag, bytes, bytes, sizeof(Lanes));
}

/// Where a board's 16 bytes lie in 16 rows that transpose to its lane.
HWY_INLINE std::uint8_t* slot_of(Lanes* rows, std::size_t board) {
  return rows[board % block].bytes + board / block * block;
}

/// Spare lanes get empty boards, which settle at once.
inline void load_pieces(std::span<const Board> boards, Sweeper& sweeper) {
  const int cells = boards.front().size().cells();
  for (int first = 0; first < cells; first += block) {
    Lanes rows[block];
    if (boards.size() < hn::Lanes(batch_tag)) {
      for (Lanes& row : rows) row.set(hn::Zero(batch_tag));
    }
    for (std::size_t lane = 0; lane < boards.size(); ++lane) {
      std::memcpy(slot_of(rows, lane), Storage::cells(boards[lane]) + first, block);
    }
    transpose(rows);
    for (int row = 0; row < block; ++row) sweeper.pieces(first + row).set(rows[row].get());
  }
}

/// Uses the lasers' outlooks as its scratch space.
inline void store_clues(Lanes* lasers, int side, std::span<Clues> clues) {
  std::size_t count = 0;
  for (; count < lasers_of(side); ++count) {
    const auto outlooks = lasers[count].get();
    const auto end = hn::And(outlooks, all(batch_tag, outlook::end_bits));
    lasers[count].set(hn::Or(hn::Xor(outlooks, end), look_up(batch_tag, outlook::colours, end)));
  }
  for (; count % block != 0; ++count) lasers[count].set(hn::Zero(batch_tag));
  for (std::size_t first = 0; first < count; first += block) transpose(lasers + first);
  for (std::size_t lane = 0; lane < clues.size(); ++lane) {
    write_clues(clues[lane], side, [&](std::size_t first) HWY_ATTR {
      return widen(slot_of(lasers + first / block * block, lane) + first % block);
    });
  }
}

/// Asks for the side and the first cells of a few boards, and drops those from `boards`.
HWY_INLINE void prefetch_some(std::span<const Board>& boards) {
  const std::size_t count = hn::Lanes(batch_tag) / block;
  if (boards.size() < count) return;
  for (const Board& board : boards.first(count)) {
    hwy::Prefetch(&board);
    hwy::Prefetch(Storage::cells(board) + 2 * block - 1);
  }
  boards = boards.subspan(count);
}

/// Sweeps until what is left is better traced alone. Memory would be idle meanwhile, so it fetches
/// the next batch, a little at a time.
inline HWY_NOINLINE void settle(Sweeper& sweeper, std::span<const Board> next_batch) {
  constexpr std::size_t most_left = 1;
  constexpr int least_sweeps = 4;  // Fewer are seldom enough to be worth a check.
  constexpr int most_sweeps = 32;  // A laser that is too long for an outlook never settles.
  const auto prefetch = [&]() HWY_ATTR { prefetch_some(next_batch); };
  for (int sweep = 1; sweep <= most_sweeps; ++sweep) {
    if (sweep % 2 == 1) {
      sweeper.sweep<Heading::up, Heading::left>(prefetch);
    } else {
      sweeper.sweep<Heading::down, Heading::right>(prefetch);
    }
    if (sweep >= least_sweeps && hn::CountTrue(batch_tag, sweeper.unsettled()) <= most_left) return;
  }
}

/// For boards of one size, no more than there are lanes. Returns how many it had to trace alone.
inline std::size_t trace_batch(std::span<const Board> boards, std::span<Clues> clues,
                               std::span<const Board> later) {
  const int side = boards.front().side();
  Sweeper sweeper(side);
  load_pieces(boards, sweeper);
  settle(sweeper, later.first(std::min(later.size(), hn::Lanes(batch_tag))));
  auto left = sweeper.unsettled();
  store_clues(sweeper.lasers(), side, clues);

  std::size_t alone = 0;
  for (; !hn::AllFalse(batch_tag, left); ++alone) {
    const std::size_t lane = hn::FindFirstTrue(batch_tag, left);
    trace_single(boards[lane], clues[lane]);
    left = hn::AndNot(hn::FirstN(batch_tag, lane + 1), left);
  }
  return alone;
}

}  // namespace beamcheck::reflection::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
