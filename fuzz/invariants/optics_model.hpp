#pragma once

// The optics once more, from the shapes of the pieces and not from the engine's table.

#include <optional>
#include <string_view>

#include "beamcheck/grid.hpp"
#include "engine/optics/reference_tracer.hpp"

namespace beamcheck::fuzz {

/// A direction, as rows down and columns right. An absorbed beam's is zero.
using Vector = Position;

constexpr Vector vector_of(Heading heading) {
  return {(heading == Heading::down) - (heading == Heading::up),
          (heading == Heading::right) - (heading == Heading::left)};
}

constexpr Position moved(Position at, Vector by) { return {at.row + by.row, at.col + by.col}; }

/// The direction in which a beam leaves a piece.
Vector bounce(char glyph, Vector in);

/// Where a beam ends. One that takes more than four steps for each cell is a violation.
Walk follow(const Picture& pieces, Ray start);

/// All the glyphs, row after row.
inline std::string_view glyphs_of(const Picture& picture) {
  return {picture.cells().data(), picture.cells().size()};
}

}  // namespace beamcheck::fuzz
