#include "beamcheck/reflection/board.hpp"

#include <climits>
#include "engine/reflection/test_support.hpp"

namespace beamcheck::reflection {
namespace {

TEST(ReflectionBoard, ReadsAndDrawsEveryGlyph) {
  const Board board = drawn({"/\\|-", "#OL7", "JF.@", "@..."});
  const Picture picture = board.glyphs();
  EXPECT_EQ(std::string(picture.cells().begin(), picture.cells().end()), "/\\|-#OL7JF.@@...");
  EXPECT_EQ(board.warps(), (Warps{{{{2, 3}, {3, 0}}}}));
  EXPECT_EQ(board.cleared(), drawn({"....", "....", "...@", "@..."}));
  EXPECT_EQ(Board::blank(4, std::vector<Position>{{3, 0}, {2, 3}}).value(), board.cleared());
  EXPECT_FALSE(Board::blank(max_side).value().warps());
}

TEST(ReflectionBoard, MirrorsPiecesAndWarps) {
  EXPECT_EQ(drawn({"/\\|-", "#OL7", "JF..", "@@.."}).mirrored(),
            drawn({"-|/\\", "FJO#", "..7L", "..@@"}));
}

TEST(ReflectionBoard, NamesBadRows) {
  EXPECT_TRUE(fails_with(parse_rows({"...", "...", "..."}), "has 3 rows; it must have 4 to 12"));
  EXPECT_TRUE(fails_with(parse_rows(std::vector<std::string_view>(13, ".")), "has 13 rows"));
  EXPECT_TRUE(fails_with(parse_rows({"....", "....", "...", "...."}), "row 2 is 3 wide"));
  EXPECT_TRUE(fails_with(parse_rows({"....", "..x.", "....", "...."}), "'x' at row 1, col 2"));
  EXPECT_TRUE(fails_with(parse_rows({"...◣", "....", "....", "...."}), "0xE2 at row 0, col 3"));
}

TEST(ReflectionBoard, NamesBadWarps) {
  using Cells = std::vector<Position>;
  EXPECT_TRUE(fails_with(parse_rows({"....", ".@..", "....", "...."}), "1 warp (at row 1, col 1)"));
  EXPECT_TRUE(fails_with(parse_rows({"@@@.", "....", "....", "...."}), "3 warps"));
  EXPECT_TRUE(fails_with(Board::blank(4, Cells{{1, 1}, {1, 1}}), "the same cell"));
  EXPECT_TRUE(fails_with(Board::blank(4, Cells{{1, 1}, {0, 4}}), "row 0, col 4, outside"));
  EXPECT_TRUE(fails_with(Board::blank(4, Cells{{INT_MAX, 1}, {0, 0}}), "a huge row"));
  EXPECT_TRUE(fails_with(Board::blank(13), "side is 13"));
}

TEST(ReflectionBoard, KeepsAMessageShortAboutManyWarpsOrALongRow) {
  EXPECT_TRUE(fails_with(parse_rows({"@@@@", "....", "....", "...."}), "row 0, col 2; ...)"));
  EXPECT_TRUE(fails_with(parse_rows({"..............x", "....", "....", "...."}), "is 15 wide"));
}

}  // namespace
}  // namespace beamcheck::reflection
