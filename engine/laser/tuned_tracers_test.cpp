#include <gtest/gtest.h>

#include "engine/laser/reference_tracer.hpp"
#include "engine/laser/test_boards.hpp"

namespace beamcheck::laser {
namespace {

/// On both sides of the size at which one tracer hands over to the other, and at the largest.
std::vector<Board> boards_of_every_kind() {
  constexpr std::array sides{1, 2, 3, 7, 8, 9, 20, 63, 64};
  Random random(1);
  std::vector<Board> boards;
  while (boards.size() < 2000) {
    const Size size{random.pick(sides), random.pick(sides)};
    const int percent = random.below(60);
    boards.push_back(random_board(random, size, percent, random.one_in(2) ? "#{}/\\" : "/\\"));
  }
  return boards;
}

TEST(TunedTracers, ABatchEqualsTheReference) {
  const std::vector<Board> boards = boards_of_every_kind();
  std::vector<Beam> beams(boards.size(), {BeamEnd::loop, -1});
  trace(boards, beams);
  for (std::size_t i = 0; i < boards.size(); ++i)
    ASSERT_EQ(beams[i], reference_trace(boards[i])) << boards[i];
  EXPECT_THROW(trace(boards, {}), std::invalid_argument);
}

TEST(TunedTracers, DrawTheCellsThatTheReferenceEnters) {
  for (const Board& board : boards_of_every_kind()) {
    Picture expected = board.glyphs();
    reference_trace(board, [&](Position at) {
      if (board[at] == Cell::empty) expected[at] = '*';
    });
    ASSERT_EQ(rows_of(board.draw()), rows_of(expected)) << board;
  }
}

}  // namespace
}  // namespace beamcheck::laser
