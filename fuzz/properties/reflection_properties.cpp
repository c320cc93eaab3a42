#include "fuzz/invariants/batch.hpp"
#include "fuzz/invariants/reflection.hpp"
#include "fuzz/properties/state_machine.hpp"

namespace beamcheck::fuzz {
namespace {

/// The next step towards building the answer and submitting it.
reflection::Action helpful_move(const ReflectionModel& model) {
  using reflection::Action;
  Action move = Action::submit();
  for_each_position(model.board().size(), [&](Position at) {
    if (model.board()[at] == model.answer()[at]) return;
    const bool clears = model.board()[at] != '.';
    const int digit = clears ? 0 : static_cast<int>(icons_by_digit.find(model.answer()[at]));
    move = model.locked().contains(at) ? Action::hold(at) : Action::tap(at, digit);
  });
  return move;
}

reflection::Action draw_reflection_move(Choices& choices, const ReflectionModel& model) {
  if (choices.one_in(2)) return helpful_move(model);
  return draw_reflection_action(choices, model.board().size().rows);
}

ReflectionCase any_board(int longest_side = reflection::max_side) {
  return any(draw_reflection_board, longest_side);
}

RC_GTEST_PROP(Reflection, FollowsItsModel, ()) {
  check_state_machine<ReflectionModel>(any_board(6), draw_reflection_move);
}

RC_GTEST_PROP(Reflection, FollowsItsModelOnEverySize, ()) {
  check_play(any(draw_reflection_run, reflection::max_side));
}

RC_GTEST_PROP(Reflection, AcceptsExactlyTheLegalActions, ()) {
  check_legality(any(draw_reflection_run, 5));
}

RC_GTEST_PROP(Reflection, ATapOrAHoldCanBeUndone, ()) { check_undo(any(draw_reflection_run, 5)); }
RC_GTEST_PROP(Reflection, TheTracersAgree, ()) { check_tracers(any_board()); }
RC_GTEST_PROP(Reflection, GreensPairUpAndYellowsAreOdd, ()) { check_clues(any_board()); }
RC_GTEST_PROP(Reflection, SeedCodesRoundTrip, ()) { check_seed_code(any_board()); }
RC_GTEST_PROP(Reflection, TheSolversBoardsDisarm, ()) { check_solver(any_board(5)); }
RC_GTEST_PROP(Reflection, TheSolverCountsAsBruteForceDoes, ()) { check_count(any_board(4)); }

RC_GTEST_PROP(Reflection, ABatchIsAsManySingleGames, ()) {
  check_wide_batch(any(draw_reflection_run, 5));
}

RC_GTEST_PROP(Reflection, ABatchOfAnySizeOfBoardIsAsManySingleGames, ()) {
  check_batch(any(draw_reflection_run, reflection::max_side));
}

}  // namespace
}  // namespace beamcheck::fuzz
