#include "beamcheck/laser/solver.hpp"

#include <gtest/gtest.h>

#include <map>

#include "engine/laser/test_boards.hpp"
#include "engine/laser/test_brute_force.hpp"

namespace beamcheck::laser {
namespace {

std::optional<int> edits_to_solve(const Board& board) {
  const auto edits = solve(board);
  return edits ? std::optional(static_cast<int>(edits->size())) : std::nullopt;
}

TEST(Solver, EqualsBruteForce) {
  constexpr std::array<Size, 7> sizes{{{1, 1}, {1, 5}, {2, 2}, {2, 3}, {3, 2}, {2, 4}, {3, 3}}};
  Random random(1);
  std::map<int, int> boards_by_edits;
  for (int round = 0; round < 3000; ++round) {
    const Size size = random.pick(sizes);
    Board board = random_board(random, size, random.below(100));
    const int fewest = brute_force(board);
    ASSERT_EQ(edits_to_go(board).value_or(unsolvable), fewest) << board;
    ASSERT_EQ(edits_to_solve(board).value_or(unsolvable), fewest) << board;
    ++boards_by_edits[fewest];
  }
  for (const int edits : {0, 1, 2, 3, 4, unsolvable}) EXPECT_GT(boards_by_edits[edits], 0) << edits;
}

TEST(Solver, CountsAsManyEditsAsItMakesOnEverySize) {
  constexpr std::array sides{1, 2, 5, 7, 8, 9, 15, 16, 17, 40, 63, 64};
  Random random(3);
  int most = 0;
  for (int round = 0; round < 2000; ++round) {
    const Size size{random.pick(sides), random.pick(sides)};
    const std::string_view glyphs = random.pick(std::array{"#{}/\\", "{}", "#", "/\\", "##{}"});
    const Board board = random_board(random, size, random.below(100), glyphs);
    ASSERT_EQ(edits_to_go(board), edits_to_solve(board)) << board;
    most = std::max(most, edits_to_go(board).value_or(0));
  }
  EXPECT_GT(most, 10);
}

TEST(Solver, NeverSendsTheBeamBackThroughTheSource) {
  EXPECT_FALSE(solve(board_of({"...", "S.."}, {{1, 0}, Heading::right}, Position{1, -1})));
}

TEST(Solver, RemovesRotatesAndPlaces) {
  const Board board = board_of({"//#", "#..", "##T"}, {{0, -1}, Heading::right});
  EXPECT_EQ(solve(board), (std::vector{Action::remove({0, 0}), Action::rotate({0, 1}),
                                       Action::place({1, 1}, Mirror::backslash),
                                       Action::place({1, 2}, Mirror::backslash)}));
}

TEST(Solver, EachEditBringsALargeBoardOneCloser) {
  Random random(2);
  int edits_checked = 0;
  for (int round = 0; round < 200; ++round) {
    Game game = game_of(random_board(random, {16, 16}, random.below(100), "##{}/\\"));
    const std::vector<Action> edits = solve(game.board()).value_or(std::vector<Action>{});
    auto to_go = static_cast<int>(edits.size());
    for (const Action& edit : edits) {
      ASSERT_TRUE(game.apply(edit));
      ASSERT_EQ(edits_to_go(game.board()), --to_go) << game.board();
      ++edits_checked;
    }
  }
  EXPECT_GT(edits_checked, 200);
}

}  // namespace
}  // namespace beamcheck::laser
