#pragma once

// Beams that chance would hardly ever give, built so that their lengths are known beforehand.

#include "beamcheck/fuzz/choices.hpp"
#include "beamcheck/grid.hpp"

namespace beamcheck::fuzz {

struct Scene {
  Picture pieces;
  Ray start;
  int length = 0;
  Position end = {};  ///< Where it turns back or leaves, unless it is a loop.
};

/// Two reflections, which between them make every rotation and reflection of a board.
enum class Flip { left_right, diagonal };

Position flipped(Flip flip, Size size, Position at);
Ray flipped(Flip flip, Size size, Ray ray);
Picture flipped(Flip flip, const Picture& pieces);

// Each takes a size of at least 3×3, and may give it back transposed. These three are loops.
Scene mirror_ring(Choices& choices, Size size);
Scene warps_in_line(Choices& choices, Size size);
Scene facing_mirrors(Choices& choices, Size size);

/// A beam from outside that crosses every cell, and is sent back by a square in the last.
Scene serpentine(Choices& choices, Size size);

/// The same, but along the rows and then along the columns, so that it crosses most cells twice.
Scene weave(Choices& choices, Size size);

/// A beam from outside that turns in every cell, on both faces of most mirrors, and leaves again.
Scene maze(Choices& choices, Size size);

/// A loop through such a maze. It takes at least 3×4.
Scene winding_loop(Choices& choices, Size size);

}  // namespace beamcheck::fuzz
