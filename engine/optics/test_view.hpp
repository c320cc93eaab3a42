#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "beamcheck/grid.hpp"
#include "engine/optics/piece_rules.hpp"

namespace beamcheck {

/// For tests: a board of any pieces, spelt in their glyphs.
struct GlyphView {
  std::vector<std::string> rows;

  [[nodiscard]] Size size() const {
    return {static_cast<int>(rows.size()), static_cast<int>(rows.front().size())};
  }

  [[nodiscard]] Piece piece(Position at) const {
    return std::ranges::find(piece_rules, rows[at.row][at.col], &PieceRule::glyph)->piece;
  }

  [[nodiscard]] Position other_warp(Position warp) const {
    Position other = warp;
    for_each_position(size(), [&](Position at) {
      if (at != warp && piece(at) == Piece::warp) other = at;
    });
    return other;
  }
};

}  // namespace beamcheck
