#pragma once

#include <cstddef>
#include <cstdint>

#include "beamcheck/laser/beam.hpp"
#include "beamcheck/laser/detail/line_masks.hpp"
#include "engine/laser/stencil.hpp"

namespace beamcheck::laser::simd {

/// The work on a pack, compiled for one instruction set. Each array has an item for every lane. The
/// `next` pack is only fetched into the cache.
template <class Word>
struct Kernels {
  using Pack = detail::Pack<Word>;

  void (*pack)(const detail::LineMasks<Word>* const* boards, Pack& pack);
  void (*flip)(Pack& pack, const detail::Flip* flips);
  void (*trace)(const Pack& pack, const Pack& next, Beam* beams);
  void (*trace_and_light)(const Pack& pack, const Pack& next, Beam* beams, LitRows<Word>& lit);
  void (*draw)(LitRows<Word>& lit, std::size_t boards, const Stencil<Word>& stencil,
               const detail::Canvas& canvas);  ///< Overwrites `lit`.
  std::int64_t target;                         ///< As Highway numbers it.
};

/// Those of the best instruction set, for 8-bit or 16-bit masks.
template <class Word>
Kernels<Word> kernels();

}  // namespace beamcheck::laser::simd
