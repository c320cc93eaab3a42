#include "engine/bits_to_bytes.hpp"

#include <algorithm>

// Highway compiles the rest of this file once for each instruction set.
// clang-format off
#include "engine/simd_inlining.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/bits_to_bytes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace beamcheck::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A row's last vector runs on into the next row, which is written afterwards.
void expand_rows(const std::uint8_t* bits, std::size_t width, std::uint8_t* row, std::size_t left) {
  const hn::CappedTag<std::uint8_t, 8 * bits_padding> tag;
  const std::size_t lanes = hn::Lanes(tag);
  constexpr bool takes_whole_bytes = hn::MaxLanes(tag) >= 8;
  const auto expand = [&](std::size_t at) HWY_ATTR {
    const auto is_set = hn::LoadMaskBits(tag, bits + at / 8);
    hn::StoreU(hn::IfThenElseZero(is_set, hn::Set(tag, 1)), tag, row + at);
  };
  // Rows of whole bytes are one long row, and then no store need straddle two lines of the cache.
  const bool is_one_row = width % 8 == 0;
  if (is_one_row) width = left;
  for (; left != 0; left -= width, row += width, bits += (width + 7) / 8) {
    const bool has_room = takes_whole_bytes && left >= lanes;
    const std::size_t vectors_end = has_room ? std::min(width, left - lanes) : 0;
    std::size_t at = 0;
    if (is_one_row && vectors_end != 0) {
      expand(0);
      at = lanes - reinterpret_cast<std::uintptr_t>(row) % lanes / 8 * 8;
    }
    HWY_UNROLL(4)
    for (; at < vectors_end; at += lanes) expand(at);
    for (; at < width; ++at) row[at] = bits[at / 8] >> at % 8 & 1;
  }
}

}  // namespace beamcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beamcheck {

HWY_EXPORT(expand_rows);

void bits_to_bytes(const std::uint8_t* bits, std::size_t width, std::span<std::uint8_t> bytes) {
  HWY_DYNAMIC_DISPATCH(expand_rows)(bits, width, bytes.data(), bytes.size());
}

}  // namespace beamcheck
#endif
