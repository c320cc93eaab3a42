#include "beamcheck/laser/generator.hpp"

#include <gtest/gtest.h>

#include <set>

#include "beamcheck/laser/solver.hpp"
#include "engine/laser/random_action.hpp"
#include "engine/laser/test_boards.hpp"

namespace beamcheck::laser {
namespace {

TEST(Generator, MeetsTheParExactly) {
  const std::vector<std::pair<Size, int>> orders{{{1, 1}, 1},   {{1, 64}, 2},  {{64, 1}, 2},
                                                 {{4, 4}, 7},   {{8, 8}, 0},   {{8, 8}, 14},
                                                 {{2, 64}, 12}, {{64, 64}, 1}, {{64, 64}, 12}};
  Random random(1);
  for (const auto& [size, par] : orders) {
    const auto board = generate(random, size, par);
    ASSERT_TRUE(board) << board.error();
    EXPECT_EQ(board->size(), size);
    EXPECT_EQ(edits_to_go(*board), par) << *board;
  }
}

TEST(Generator, PicksAParThatFitsTheSize) {
  Random random(2);
  for (const int rows : {1, 2, 3, 8, 64}) {
    for (const int cols : {1, 2, 3, 8, 64}) {
      const auto board = generate(random, {rows, cols}, std::nullopt);
      ASSERT_TRUE(board) << board.error();
      EXPECT_GE(edits_to_go(*board), 1) << *board;
    }
  }
}

TEST(Generator, PutsSourcesAndTargetsInsideAndOut) {
  Random random(3);
  std::set<std::pair<bool, bool>> kinds;
  for (int round = 0; round < 100; ++round) {
    const Board board = generate(random, {6, 6}, 3).value();
    kinds.emplace(board.size().contains(board.source().from),
                  board.size().contains(board.target()));
  }
  EXPECT_EQ(kinds.size(), 4U);
}

TEST(Generator, SaysWhyItCannot) {
  Random random(4);
  const auto fault = [&](Size size, int par) {
    const auto board = generate(random, size, par);
    return board ? "" : board.error();
  };
  EXPECT_EQ(fault({0, 8}, 1), "a grid is 1x1 to 64x64, not 0x8");
  EXPECT_EQ(fault({8, 65}, 1), "a grid is 1x1 to 64x64, not 8x65");
  EXPECT_TRUE(fault({2, 2}, -1).starts_with("no 2x2 level has par -1"));
  EXPECT_TRUE(fault({2, 2}, 5).starts_with("no 2x2 level has par 5"));
  EXPECT_TRUE(fault({1, 3}, 3).starts_with("found no 1x3 level with par 3"));
}

TEST(Generator, GivesTheSameLevelOnEveryPlatform) {
  Random random(0);
  EXPECT_EQ(generate(random, {8, 8}, 10).value(),
            board_of({".#....#.", "##{}{..}", ".#....#.", "..#.####", ".#....##", "...{.#.#",
                      "#.#..#..", "#.##...}"},
                     {{7, 8}, Heading::left}, Position{-1, 4}));
}

TEST(RandomAction, FinishesRunsAndMeetsEveryRefusal) {
  Levels levels = builtin_levels();
  levels.front().board = board_of({"#.{T", "S...", "...."}, {{1, 0}, Heading::right});
  Random random(5);
  std::set<Refusal> refusals;
  for (int run = 0; run < 50; ++run) {
    Game game(levels);
    for (int step = 0; step < 200; ++step) {
      const auto outcome = game.apply(random_action(random, game));
      if (!outcome) refusals.insert(outcome.error());
    }
  }
  EXPECT_TRUE(refusals.contains(Refusal::game_over));
  EXPECT_EQ(refusals.size(), 10U);  // All but `malformed_action`, which no `Action` can be.
}

}  // namespace
}  // namespace beamcheck::laser
