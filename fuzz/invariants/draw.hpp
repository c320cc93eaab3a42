#pragma once

// The generators of cases. RapidCheck feeds them random bytes, and libFuzzer its own.

#include "fuzz/invariants/cases.hpp"
#include "fuzz/invariants/choices.hpp"

namespace beamcheck::fuzz {

/// Any pieces, with two warps or none. A scene may come transposed.
Picture draw_pieces(Choices& choices, Size size);

/// Any action, legal or not, in a grid of this size or just outside it.
laser::Action draw_laser_action(Choices& choices, Size size);
reflection::Action draw_reflection_action(Choices& choices, int side);

/// One to three small levels, and careless play.
LaserCase draw_laser_run(Choices& choices);

/// One level of any shape, with at most so many cells, and edits near its beam.
LaserCase draw_laser_position(Choices& choices, int most_cells);

/// A board of any density, and no play.
ReflectionCase draw_reflection_board(Choices& choices, int longest_side);

/// A board, and careless play that may come to build it.
ReflectionCase draw_reflection_run(Choices& choices, int longest_side);

}  // namespace beamcheck::fuzz
