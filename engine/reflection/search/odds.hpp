// How likely each filling seems. Odds decide only what the search tries first, never what it finds.
#pragma once

#include <vector>

#include "engine/reflection/search/layout.hpp"

namespace beamcheck::reflection::search {

/// Positive weights, on any scale.
using Odds = PerFilling<float>;

inline float weight_of(PieceSet pieces, const Odds& odds) {
  float sum = 0;
  for_each_bit(pieces, [&](int kind) { sum += odds[kind]; });
  return sum;
}

/// Before a look at the clues: as in the icon list, or else mostly empty.
inline Odds prior_odds(const Layout& layout) {
  Odds odds;
  odds.fill(1);
  odds[static_cast<int>(Piece::empty)] = 3 * icon_kinds;
  if (!layout.stock) return odds;
  for (int kind = 0; kind < filling_kinds; ++kind) {
    odds[kind] = static_cast<float>((*layout.stock)[kind]) + 0.01F;
  }
  return odds;
}

/// Nothing is ever ruled out, so a wrong belief can recover and no sum is zero.
inline constexpr float least_weight = 1e-9F;

inline void normalise(Odds& odds) {
  const float total = weight_of(any_filling, odds);
  for (float& weight : odds) weight = (total > 0 ? weight / total : 0) + least_weight;
}

}  // namespace beamcheck::reflection::search
