// Writes the pictures of a pack's boards: each one's background, with its beam on it.

#if defined(BEAMCHECK_LASER_SIMD_DRAW) == defined(HWY_TARGET_TOGGLE)
#ifdef BEAMCHECK_LASER_SIMD_DRAW
#undef BEAMCHECK_LASER_SIMD_DRAW
#else
#define BEAMCHECK_LASER_SIMD_DRAW
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "engine/laser/stencil.hpp"
#if HWY_TARGET != HWY_SCALAR
#include "engine/simd_transpose_inl.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace beamcheck::laser::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Word>
void draw_by_cells(const LitRows<Word>& lit, std::size_t boards, Size frame,
                   const detail::Canvas& canvas) {
  for (std::size_t lane = 0; lane < boards; ++lane) {
    std::uint8_t* const cells = canvas.from(lane).prepare();
    for (int row = 0; row < frame.rows; ++row) {
      for (int col = 0; col < frame.cols; ++col) {
        cells[row * canvas.row_stride + col] |=
            static_cast<std::uint8_t>(lit.rows[row][lane] >> col & 1);
      }
    }
  }
}

#if HWY_TARGET != HWY_SCALAR

/// Wider vectors would not fit in the pictures of small boards.
using PictureTag = hn::CappedTag<std::uint8_t, 32>;

/// A picture's last vector overlaps the one before it, so the picture must be at least that long.
template <class Word>
void draw_by_vectors(LitRows<Word>& lit, std::size_t boards, const Stencil<Word>& stencil,
                     detail::Canvas canvas) {
  constexpr std::size_t lanes = detail::Pack<Word>::lanes;
  constexpr std::size_t block = beamcheck::HWY_NAMESPACE::block_lanes<Word>;
  const hn::CappedTag<Word, lanes> words;
  for (std::size_t row = 0; row < lit.rows.size(); row += block) {
    for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(words)) {
      Word* const square = &lit.rows[row][lane];
      beamcheck::HWY_NAMESPACE::transpose_blocks(words, square, square, lanes);
    }
  }
  const PictureTag tag;
  const std::size_t last = canvas.board_stride - hn::Lanes(tag);
  for (std::size_t lane = 0; lane < boards; ++lane, canvas = canvas.from(1)) {
    const auto rows_in = [&](std::size_t half) HWY_ATTR {
      const Word* const own = &lit.rows[half * block + lane % block][lane / block * block];
      return hn::LoadDup128(tag, reinterpret_cast<const std::uint8_t*>(own));
    };
    const auto first_rows = rows_in(0);
    const auto last_rows = rows_in(sizeof(Word) - 1);
    const auto draw_at = [&](std::size_t at) HWY_ATTR {
      auto bits =
          hn::TableLookupBytesOr0(first_rows, hn::LoadU(tag, &stencil.byte_in_block[0][at]));
      if constexpr (sizeof(Word) > 1) {
        const auto bytes = hn::LoadU(tag, &stencil.byte_in_block[1][at]);
        bits = hn::Or(bits, hn::TableLookupBytesOr0(last_rows, bytes));
      }
      const auto beam = hn::Min(hn::And(bits, hn::LoadU(tag, &stencil.bit[at])), hn::Set(tag, 1));
      hn::StoreU(hn::Or(beam, hn::LoadU(tag, canvas.background + at)), tag, canvas.bytes + at);
    };
    for (std::size_t at = 0; at < last; at += hn::Lanes(tag)) draw_at(at);
    draw_at(last);
  }
}

#endif

template <class Word>
void draw(LitRows<Word>& lit, std::size_t boards, const Stencil<Word>& stencil,
          const detail::Canvas& canvas) {
#if HWY_TARGET != HWY_SCALAR
  if (canvas.board_stride >= hn::Lanes(PictureTag())) {
    return draw_by_vectors(lit, boards, stencil, canvas);
  }
#endif
  draw_by_cells(lit, boards, stencil.frame, canvas);
}

}  // namespace beamcheck::laser::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
