#include "engine/optics/reference_tracer.hpp"

#include <gtest/gtest.h>

#include "engine/optics/piece_rules.hpp"
#include "engine/optics/test_view.hpp"

namespace beamcheck {
namespace {

constexpr Ray from_the_left{{0, -1}, Heading::right};

TEST(Piece, RulesAreInTheOrderOfThePieces) {
  for (const PieceRule& rule : piece_rules) EXPECT_EQ(glyph(rule.piece), rule.glyph);
}

TEST(Walk, CountsTheWayBack) {
  EXPECT_EQ(walk(GlyphView{{"..#."}}, from_the_left), (Walk{Fate::left_grid, {0, -1}, 5}));
}

TEST(Walk, CountsTheBlackHole) {
  EXPECT_EQ(walk(GlyphView{{".O."}}, from_the_left), (Walk{Fate::absorbed, {0, 1}, 2}));
}

TEST(Walk, VisitsBothWarps) {
  std::vector<Position> visited;
  const Walk result =
      walk(GlyphView{{"@..", ".@."}}, from_the_left, [&](Position at) { visited.push_back(at); });
  EXPECT_EQ(result, (Walk{Fate::left_grid, {1, 3}, 3}));
  EXPECT_EQ(visited, (std::vector<Position>{{0, 0}, {1, 1}, {1, 2}}));
}

TEST(Walk, LoopsOnlyWithItsFirstHeading) {
  EXPECT_EQ(walk(GlyphView{{"#.#"}}, {{0, 1}, Heading::right}), (Walk{Fate::loop, {0, 1}, 4}));
}

TEST(Walk, LoopsFromAWarp) {
  EXPECT_EQ(walk(GlyphView{{"@.@"}}, {{0, 0}, Heading::right}), (Walk{Fate::loop, {0, 0}, 3}));
}

}  // namespace
}  // namespace beamcheck
