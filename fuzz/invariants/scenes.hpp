#pragma once

// Beams that chance would hardly ever give, built so that their lengths are known beforehand.

#include "beamcheck/grid.hpp"
#include "fuzz/invariants/choices.hpp"

namespace beamcheck::fuzz {

struct Scene {
  Picture pieces;
  Ray start;
  int length = 0;
};

// Each takes a size of at least 3×3, and may give it back transposed. These three are loops.
Scene mirror_ring(Choices& choices, Size size);
Scene warps_in_line(Choices& choices, Size size);
Scene facing_mirrors(Choices& choices, Size size);

/// A beam from outside that crosses every cell, and is sent back by a square in the last.
Scene serpentine(Choices& choices, Size size);

}  // namespace beamcheck::fuzz
