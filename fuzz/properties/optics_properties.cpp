#include "fuzz/invariants/optics.hpp"
#include "fuzz/invariants/scenes.hpp"
#include "fuzz/properties/generators.hpp"

namespace beamcheck::fuzz {
namespace {

Picture draw_rectangle(Choices& choices) {
  return draw_pieces(choices, {choices.between(1, 7), choices.between(1, 7)});
}

void check_scene(Scene (*build)(Choices&, Size), Fate fate) {
  const Scene scene = drawn_from(any_seed(), [build](Choices& choices) {
    return build(choices, {choices.between(3, 20), choices.between(3, 20)});
  });
  RC_LOG() << json_of(scene.pieces);
  RC_ASSERT(check_beam(scene.pieces, scene.start) == (Walk{fate, scene.start.from, scene.length}));
}

TEST(Optics, TheTableFollowsFromTheShapes) { EXPECT_NO_THROW(check_table()); }

RC_GTEST_PROP(Optics, EveryBeamEnds, ()) { check_termination(any(draw_rectangle)); }
RC_GTEST_PROP(Optics, ABeamCanBeSentBack, ()) { check_reversibility(any(draw_rectangle)); }
RC_GTEST_PROP(Optics, FlippingABoardFlipsItsBeams, ()) { check_symmetry(any(draw_rectangle)); }

RC_GTEST_PROP(Optics, ARingOfMirrorsIsALoop, ()) { check_scene(mirror_ring, Fate::loop); }
RC_GTEST_PROP(Optics, WarpsInALineAreALoop, ()) { check_scene(warps_in_line, Fate::loop); }
RC_GTEST_PROP(Optics, FacingMirrorsAreALoop, ()) { check_scene(facing_mirrors, Fate::loop); }
RC_GTEST_PROP(Optics, ASerpentineIsNoLoop, ()) { check_scene(serpentine, Fate::left_grid); }

}  // namespace
}  // namespace beamcheck::fuzz
