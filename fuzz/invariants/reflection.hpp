#pragma once

// The invariants of Reflection.

#include "beamcheck/fuzz/cases.hpp"
#include "fuzz/invariants/play.hpp"
#include "fuzz/invariants/reflection_model.hpp"

namespace beamcheck::fuzz {

void check_state(const reflection::Game& game, const ReflectionModel& model);
void check_outcome(const reflection::Outcome& outcome, const ReflectionModel& model,
                   const reflection::Action& action);

/// The game follows the model, step by step.
void check_play(const ReflectionCase& run);

/// On the answer, `trace` and the reference both give the model's clues.
void check_tracers(const ReflectionCase& run);

/// Green clues come in pairs of equal length, and yellow lengths are odd.
void check_clues(const ReflectionCase& run);

/// Refusals are explained, and in the last position every action gets its due.
void check_legality(const ReflectionCase& run);

/// In the last position, a second hold takes back the first, as a second tap does on an empty cell.
void check_undo(const ReflectionCase& run);

/// The answer's seed code spells it or its mirror image, unless it mixes the two pairs of
/// triangles.
void check_seed_code(const ReflectionCase& run);

/// The solver finds a board, with the icon list and without, that disarms the model.
void check_solver(const ReflectionCase& run);

/// With the answer's first few icons, the solver counts as brute force does. Quick only on 4×4.
void check_count(const ReflectionCase& run);

}  // namespace beamcheck::fuzz
