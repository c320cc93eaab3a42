#pragma once

// The invariants of Laser Reflect.

#include "beamcheck/fuzz/cases.hpp"
#include "fuzz/invariants/laser_model.hpp"
#include "fuzz/invariants/play.hpp"

namespace beamcheck::fuzz {

void check_state(const laser::Game& game, const LaserModel& model);
void check_outcome(laser::Beam beam, const LaserModel& model, const laser::Action& action);

/// The tuned tracer and the reference both give the model's beam.
void check_tracers(const laser::Board& board, laser::Beam expected);

/// So does the packed tracer, which also lights the cells that are drawn.
void check_packed_tracer(const laser::Board& board, laser::Beam expected);

/// The game follows the model, step by step.
void check_play(const LaserCase& run);

/// The tracers agree after every action.
void check_tracers(const LaserCase& run);
void check_packed_tracer(const LaserCase& run);

/// Refusals are explained, and in the last position every action gets its due.
void check_legality(const LaserCase& run);

/// In the last position, an edit that does not solve the level can be taken back with one more.
void check_undo(const LaserCase& run);

/// From the last position, the solver's edits solve the model's level, each bringing it one closer.
/// On a small board they are as few as brute force finds.
void check_solver(const LaserCase& run);

}  // namespace beamcheck::fuzz
