#pragma once

// The invariants of the reference tracer, on a rectangle of any pieces.

#include "beamcheck/grid.hpp"
#include "engine/optics/reference_tracer.hpp"

namespace beamcheck::fuzz {

/// Every piece sends a beam from every heading where its shape says.
void check_table();

/// The beam ends in bounded steps, as the model's does, and loops only if it starts inside.
Walk check_beam(const Picture& pieces, Ray start);

/// `check_beam` from every cell with every heading, and from every spot outside.
void check_termination(const Picture& pieces);

/// A beam that leaves can be sent back the way it came, and one that leaves where it entered has an
/// odd length.
void check_reversibility(const Picture& pieces);

/// Turning or mirroring a board turns or mirrors its beams.
void check_symmetry(const Picture& pieces);

}  // namespace beamcheck::fuzz
