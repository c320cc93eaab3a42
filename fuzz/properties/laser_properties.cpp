#include "beamcheck/laser/solver.hpp"
#include "engine/laser/test_boards.hpp"
#include "fuzz/invariants/batch.hpp"
#include "fuzz/invariants/laser.hpp"
#include "fuzz/properties/state_machine.hpp"

namespace beamcheck::fuzz {
namespace {

LaserCase draw_laser_levels(Choices& choices) { return {draw_laser_run(choices).levels, {}}; }

/// Careless, but at times the solver's move, so that runs get to their end.
laser::Action draw_laser_move(Choices& choices, const LaserModel& model) {
  const auto& [grid, source, target] = model.position();
  if (model.phase() == "playing" && choices.one_in(8)) {
    const auto edits = laser::solve(laser::board_of(laser::rows_of(grid), source, target));
    if (edits && !edits->empty()) return edits->front();
  }
  return draw_laser_action(choices, grid.size());
}

RC_GTEST_PROP(Laser, FollowsItsModel, ()) {
  check_state_machine<LaserModel>(any(draw_laser_levels), draw_laser_move);
}

RC_GTEST_PROP(Laser, AcceptsExactlyTheLegalActions, ()) { check_legality(any(draw_laser_run)); }
RC_GTEST_PROP(Laser, AnEditCanBeUndone, ()) { check_undo(any(draw_laser_run)); }
RC_GTEST_PROP(Laser, TheSolverEqualsBruteForce, ()) { check_solver(any(draw_laser_run)); }
RC_GTEST_PROP(Laser, TheSolversEditsReplay, ()) { check_solver(any(draw_laser_position, 128)); }

RC_GTEST_PROP(Laser, ABatchIsAsManySingleGames, ()) { check_wide_batch(any(draw_laser_run)); }

RC_GTEST_PROP(Laser, ABatchOfAnySizeOfBoardIsAsManySingleGames, ()) {
  check_batch(any(draw_laser_position, 1 << *rc::gen::inRange(6, 13)));
}

RC_GTEST_PROP(Laser, TheTracersAgree, ()) {
  const LaserCase run = any(draw_laser_position, laser::max_side * laser::max_side);
  check_tracers(run);
  check_packed_tracer(run);
}

}  // namespace
}  // namespace beamcheck::fuzz
