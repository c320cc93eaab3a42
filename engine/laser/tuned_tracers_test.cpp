#include <gtest/gtest.h>

#include <set>

#include "beamcheck/laser/packed_boards.hpp"
#include "engine/laser/reference_tracer.hpp"
#include "engine/laser/simd_tracer.hpp"
#include "engine/laser/test_boards.hpp"
#include "engine/test_targets.hpp"

namespace beamcheck::laser {
namespace {

constexpr Beam no_beam{BeamEnd::loop, -1};

/// On both sides of each size at which one tracer hands over to the next. The count fills no pack.
std::vector<Board> boards_up_to(int longest, std::size_t count = 1001) {
  constexpr std::array sides{1, 2, 3, 7, 8, 8, 9, 12, 15, 16, 16, 17, 63, 64};
  Random random(longest);
  std::vector<Board> boards;
  while (boards.size() < count) {
    const Size size{random.pick(sides), random.pick(sides)};
    if (std::max(size.rows, size.cols) > longest) continue;
    const int percent = random.below(101);
    boards.push_back(random_board(random, size, percent, random.one_in(2) ? "#{}/\\" : "/\\"));
  }
  return boards;
}

/// The beam crosses every row, and leaves by the bottom.
Board serpentine(int side) {
  std::vector<std::string> rows(side, std::string(side, '.'));
  for (int row = 0; row < side; ++row) {
    if (row > 0) rows[row].front() = row % 2 == 0 ? '}' : '{';
    rows[row].back() = row % 2 == 0 ? '}' : '{';
  }
  return board_of(rows, {{0, -1}, Heading::right}, Position{side, 0});
}

Picture reference_drawing(const Board& board) {
  Picture picture = board.glyphs();
  reference_trace(board, [&](Position at) {
    if (board[at] == Cell::empty) picture[at] = beam_glyph;
  });
  return picture;
}

void expect_reference_results(const PackedBoards& packed, const std::vector<Board>& boards) {
  const Size frame = packed.frame();
  std::vector<Beam> beams(boards.size(), no_beam);
  std::vector<Beam> lit_beams = beams;
  std::vector<std::uint8_t> lit(boards.size() * frame.cells(), 7);
  packed.trace(beams);
  packed.trace(lit_beams, lit);
  ASSERT_EQ(lit_beams, beams);
  for (std::size_t i = 0; i < boards.size(); ++i) {
    ASSERT_EQ(beams[i], reference_trace(boards[i])) << boards[i];
    const Picture drawing = reference_drawing(boards[i]);
    std::vector<std::uint8_t> expected;
    for_each_position(frame, [&](Position at) {
      expected.push_back(drawing.size().contains(at) && drawing[at] == beam_glyph);
    });
    ASSERT_TRUE(std::equal(expected.begin(), expected.end(), &lit[i * frame.cells()])) << boards[i];
  }
}

TEST(TunedTracers, OneBoardEqualsTheReference) {
  std::set<BeamEnd> ends;
  for (const Board& board : boards_up_to(max_side, 3000)) {
    ASSERT_EQ(board.trace(), reference_trace(board)) << board;
    ASSERT_EQ(rows_of(board.draw()), rows_of(reference_drawing(board))) << board;
    ends.insert(board.trace().end);
  }
  EXPECT_EQ(ends.size(), 4);
}

class LaserTarget : public OnEachTarget {};

TEST_P(LaserTarget, IsTheOneThatRuns) {
  EXPECT_EQ(simd::kernels<std::uint8_t>().target, GetParam());
  EXPECT_EQ(simd::kernels<std::uint16_t>().target, GetParam());
}

TEST_P(LaserTarget, BoardsOfMixedSizesEqualTheReference) {
  const std::vector<Board> boards = boards_up_to(max_side);
  for (const std::size_t count : {0, 1, 40, 130, 1001}) {
    std::vector<Beam> beams(count, no_beam);
    trace(std::span(boards).first(count), beams);
    for (std::size_t i = 0; i < count; ++i) {
      ASSERT_EQ(beams[i], reference_trace(boards[i])) << boards[i];
    }
  }
}

TEST_P(LaserTarget, BoardsOfOneSizeEqualTheReference) {
  Random random(1);
  for (const int side : {8, 16, 17}) {
    std::vector<Board> boards;
    while (boards.size() < 300) boards.push_back(random_board(random, {side, side}, 20, "#/\\"));
    std::vector<Beam> beams(boards.size(), no_beam);
    trace(boards, beams);
    for (std::size_t i = 0; i < boards.size(); ++i) {
      ASSERT_EQ(beams[i], reference_trace(boards[i])) << boards[i];
    }
  }
}

TEST_P(LaserTarget, PackedBoardsEqualTheReference) {
  for (const int longest : {1, 3, 7, 8, 9, 12, 16, 17, max_side}) {
    std::vector<Board> boards = boards_up_to(longest, longest < max_side ? 1001 : 150);
    if (longest > 1) boards.push_back(serpentine(longest));
    expect_reference_results(PackedBoards(boards), boards);
  }
}

TEST_P(LaserTarget, PackedBoardsCanBeEditedAndReplaced) {
  constexpr std::array cells{Cell::empty, Cell::slash, Cell::backslash, Cell::wall,
                             Cell::fixed_slash};
  Random random(1);
  for (const int longest : {8, 16, 17}) {
    std::vector<Board> boards = boards_up_to(longest, 70);
    PackedBoards packed(boards);
    for (int round = 0; round < 20; ++round) {
      for (std::size_t i = 0; i < boards.size(); ++i) {
        if (random.one_in(10)) packed.assign(i, boards[i] = random.pick(boards));
        const Position at = random_position(random, boards[i].size());
        if (at == boards[i].source().from || at == boards[i].target()) continue;
        boards[i].set(at, random.pick(cells));
        packed.set(i, at, boards[i][at]);
      }
      ASSERT_NO_FATAL_FAILURE(expect_reference_results(packed, boards));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, LaserTarget, OnEachTarget::targets(), OnEachTarget::name);

TEST(PackedBoards, RefusesWhatDoesNotFitAndStaysAsItWas) {
  const std::vector boards{serpentine(4), serpentine(3)};
  PackedBoards packed(boards);
  std::vector<Beam> beams(2);
  std::vector<std::uint8_t> lit(31);
  EXPECT_THROW(packed.assign(0, serpentine(5)), std::invalid_argument);
  EXPECT_THROW(packed.assign(2, serpentine(4)), std::invalid_argument);
  EXPECT_THROW(packed.trace(std::span(beams).first(1)), std::invalid_argument);
  EXPECT_THROW(packed.trace(beams, lit), std::invalid_argument);
  EXPECT_THROW(trace(boards, {}), std::invalid_argument);
  expect_reference_results(packed, boards);
  expect_reference_results(PackedBoards({}), {});
}

}  // namespace
}  // namespace beamcheck::laser
