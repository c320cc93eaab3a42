#include "fuzz/invariants/optics.hpp"
#include "fuzz/kit/scenes.hpp"
#include "fuzz/properties/generators.hpp"

namespace beamcheck::fuzz {
namespace {

Picture draw_rectangle(Choices& choices) {
  return draw_pieces(choices, {choices.between(1, 7), choices.between(1, 7)});
}

void check_scene(Scene (*build)(Choices&, Size), Fate fate, int least_cols = 3) {
  const Scene scene = drawn_from(any_seed(), [=](Choices& choices) {
    return build(choices, {choices.between(3, 20), choices.between(least_cols, 20)});
  });
  RC_LOG() << json_of(scene.pieces);
  const Position last = build == maze ? scene.end : scene.start.from;
  RC_ASSERT(check_beam(scene.pieces, scene.start) == (Walk{fate, last, scene.length}));
}

TEST(Optics, TheTableFollowsFromTheShapes) { EXPECT_NO_THROW(check_table()); }

RC_GTEST_PROP(Optics, EveryBeamEnds, ()) { check_termination(any(draw_rectangle)); }
RC_GTEST_PROP(Optics, ABeamCanBeSentBack, ()) { check_reversibility(any(draw_rectangle)); }
RC_GTEST_PROP(Optics, FlippingABoardFlipsItsBeams, ()) { check_symmetry(any(draw_rectangle)); }

RC_GTEST_PROP(Optics, ARingOfMirrorsIsALoop, ()) { check_scene(mirror_ring, Fate::loop); }
RC_GTEST_PROP(Optics, WarpsInALineAreALoop, ()) { check_scene(warps_in_line, Fate::loop); }
RC_GTEST_PROP(Optics, FacingMirrorsAreALoop, ()) { check_scene(facing_mirrors, Fate::loop); }
RC_GTEST_PROP(Optics, ASerpentineIsNoLoop, ()) { check_scene(serpentine, Fate::left_grid); }
RC_GTEST_PROP(Optics, AWeaveIsNoLoop, ()) { check_scene(weave, Fate::left_grid); }
RC_GTEST_PROP(Optics, AMazeIsLeftAgain, ()) { check_scene(maze, Fate::left_grid); }
RC_GTEST_PROP(Optics, AClosedMazeIsALoop, ()) { check_scene(winding_loop, Fate::loop, 4); }

}  // namespace
}  // namespace beamcheck::fuzz
