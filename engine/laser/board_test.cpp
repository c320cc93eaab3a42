#include "beamcheck/laser/board.hpp"

#include <gtest/gtest.h>

#include <climits>

#include "engine/laser/reference_tracer.hpp"
#include "engine/laser/test_boards.hpp"

namespace beamcheck::laser {
namespace {

using enum Heading;
using Rows = std::vector<std::string>;

constexpr Ray from_the_left{{0, -1}, right};

void expect_fault(std::string_view wanted, const std::vector<std::string_view>& rows,
                  Ray source = from_the_left, std::optional<Position> target = Position{-1, 0}) {
  const auto board = Board::parse(rows, source, target);
  ASSERT_FALSE(board) << wanted;
  EXPECT_NE(board.error().find(wanted), std::string::npos) << board.error();
}

void expect_beam(const Board& board, Beam beam, const Rows& drawn) {
  EXPECT_EQ(board.trace(), beam);
  EXPECT_EQ(reference_trace(board), beam);
  EXPECT_EQ(rows_of(board.draw()), drawn);
}

TEST(BoardParse, TakesMarksOrPositionsAlike) {
  const Ray source{{0, 0}, right};
  const Board marked = board_of({"S*#", "{}T"}, source);
  EXPECT_EQ(marked, board_of({"..#", "{}."}, source, Position{1, 2}));
  EXPECT_EQ(rows_of(marked.glyphs()), (Rows{"S.#", "{}T"}));
}

TEST(BoardParse, NamesABadShape) {
  expect_fault("has 0 rows", {});
  expect_fault("has 65 rows", std::vector<std::string_view>(65, "."));
  expect_fault("row 0 of the grid has 0 cells", {""});
  expect_fault("row 0 of the grid has 65 cells", {std::string(65, '.')});
  expect_fault("row 2 is 1 wide, but row 0 is 2 wide", {"..", "..", "."});
}

TEST(BoardParse, NamesABadGlyph) {
  expect_fault("'x' at row 1, col 0", {"..", "x."});
  expect_fault("'/' at row 0, col 1: that is a player's mirror", {"./"});
  expect_fault("byte 0x1B at row 0, col 1", {".\x1b"});
  expect_fault("byte 0xC2 at row 0, col 1", {".\xC2\xB7", ".."});
  expect_fault("byte 0xC2 at row 1, col 1", {"..", ".\xC2\xB7"});
}

TEST(BoardParse, NamesABadSource) {
  expect_fault("points left, away from the grid; from there it must point right", {"."},
               {{0, -1}, left});
  expect_fault("points down", {"."}, {{0, -1}, down});
  expect_fault("row 1, col -1, off a corner", {"."}, {{1, -1}, right});
  expect_fault("row 0, col -2, too far out", {"."}, {{0, -2}, right});
  expect_fault("at a huge negative row, a huge col, too far", {"."}, {{INT_MIN, INT_MAX}, right});
  expect_fault("the source is at row 0, col 0, on a wall", {"#"}, {{0, 0}, right});
  expect_fault("the grid has its S at row 0, col 0", {"S"});
  expect_fault("a second S at row 0, col 1", {"SS"});
}

TEST(BoardParse, NamesABadTarget) {
  expect_fault("no target", {"."}, from_the_left, std::nullopt);
  expect_fault("off a corner", {"."}, from_the_left, Position{-1, 1});
  expect_fault("on a fixed / mirror", {"{"}, from_the_left, Position{0, 0});
  expect_fault("the grid has its T at row 0, col 1", {".T"});
  expect_fault("a second T at row 1, col 0", {"T", "T"});
  expect_fault("same spot", {"."}, from_the_left, Position{0, -1});
  expect_fault("same spot", {"T"}, {{0, 0}, up}, std::nullopt);
}

TEST(Beam, CountsAnInsideTargetAndStopsThere) {
  expect_beam(board_of({".T."}, from_the_left), {BeamEnd::target, 2}, {"*T."});
}

TEST(Beam, DoesNotCountAnOutsideTarget) {
  expect_beam(board_of({".}"}, from_the_left, Position{1, 1}), {BeamEnd::target, 2}, {"*}"});
}

TEST(Beam, DoesNotCountAWall) {
  expect_beam(board_of({".#T"}, from_the_left), {BeamEnd::wall, 1}, {"*#T"});
  expect_beam(board_of({"#.T"}, from_the_left), {BeamEnd::wall, 0}, {"#.T"});
}

TEST(Beam, CanLeaveAtOnceFromAnInsideSource) {
  expect_beam(board_of({"ST"}, {{0, 0}, left}), {BeamEnd::edge, 0}, {"ST"});
}

TEST(Beam, PassesAcrossTheSource) {
  expect_beam(board_of({"/\\", "S/", ".T"}, {{1, 0}, right}), {BeamEnd::edge, 5},
              {"/\\", "S/", "*T"});
}

TEST(Beam, CountsTheSourceOnceInALoop) {
  expect_beam(board_of({"/S\\T", "}.{."}, {{0, 1}, right}), {BeamEnd::loop, 6}, {"/S\\T", "}*{."});
}

TEST(Beam, CrossesTheLargestGridEveryWay) {
  const Rows empty(max_side, std::string(max_side, '.'));
  for (const Ray source :
       {Ray{{64, 63}, up}, Ray{{63, -1}, right}, Ray{{-1, 0}, down}, Ray{{0, 64}, left}}) {
    EXPECT_EQ(board_of(empty, source, Position{5, 5}).trace(), (Beam{BeamEnd::edge, 64}));
  }
}

TEST(BoardParse, TellsACornerFromAPlaceBeyondIt) {
  expect_fault("off a corner", {".."}, from_the_left, Position{1, 2});
  expect_fault("too far out", {".."}, from_the_left, Position{1, 3});
}

}  // namespace
}  // namespace beamcheck::laser
