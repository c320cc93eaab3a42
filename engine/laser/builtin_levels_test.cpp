#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <sstream>

#include "beamcheck/laser/solver.hpp"
#include "engine/laser/reference_tracer.hpp"
#include "engine/laser/test_boards.hpp"

namespace beamcheck::laser {
namespace {

const Board& level(int index) { return builtin_levels().at(index).board; }

int par(const Board& board) { return edits_to_go(board).value_or(INT_MAX); }

Board replacing(Board board, Cell from, Cell to) {
  for_each_position(board.size(), [&](Position at) {
    if (board[at] == from) board.set(at, to);
  });
  return board;
}

/// Par can be made neither by passing the mirror by nor by passing through its cell.
bool needs(const Board& board, Cell mirror) {
  return par(replacing(board, mirror, Cell::wall)) > par(board) &&
         par(replacing(board, mirror, Cell::empty)) > par(board);
}

TEST(BuiltinLevels, ParRises) {
  std::vector<int> pars;
  for (const Level& each : builtin_levels()) pars.push_back(par(each.board));
  EXPECT_EQ(pars, (std::vector{1, 2, 3, 4, 6}));
}

TEST(BuiltinLevels, WallsMatterAfterTheFirst) {
  for (int index = 1; index < 5; ++index) {
    EXPECT_LT(par(replacing(level(index), Cell::wall, Cell::empty)), par(level(index))) << index;
  }
}

TEST(BuiltinLevels, NeedBothFixedMirrors) {
  EXPECT_TRUE(needs(level(2), Cell::fixed_slash));
  EXPECT_TRUE(needs(level(3), Cell::fixed_backslash));
  EXPECT_TRUE(needs(level(4), Cell::fixed_backslash));
}

TEST(BuiltinLevels, TheLastHasAMirrorThatGuardsTheOnlyDoor) {
  EXPECT_FALSE(solve(replacing(level(4), Cell::fixed_slash, Cell::wall)));
  EXPECT_LT(par(replacing(level(4), Cell::fixed_slash, Cell::empty)), par(level(4)));
}

TEST(BuiltinLevels, TheFourthHasAnOutsideTarget) {
  EXPECT_FALSE(level(3).size().contains(level(3).target()));
}

TEST(BuiltinLevels, TheLastUsesBothFacesOfAMirror) {
  Game game = game_of(level(4));
  const std::vector<Action> edits = solve(level(4)).value();
  for (const Action& edit : edits) ASSERT_TRUE(game.apply(edit));
  int hits = 0;
  reference_trace(game.board(), [&](Position at) { hits += level(4)[at] == Cell::fixed_slash; });
  EXPECT_EQ(hits, 2);
}

TEST(BuiltinLevels, HaveOneSolutionAtPar) {
  for (const auto& [title, board] : builtin_levels()) {
    const Game start = game_of(board);
    const std::vector<Action> solution = solve(board).value();
    for (const Action& edit : start.legal_actions()) {
      Game game = start;
      ASSERT_TRUE(game.apply(edit));
      EXPECT_EQ(par(game.board()) < std::ssize(solution), std::ranges::count(solution, edit) == 1)
          << title << '\n'
          << game.board();
    }
  }
}

// Stored transcripts rely on these levels, so this text must never be edited.
TEST(BuiltinLevels, NeverChange) {
  std::ostringstream text;
  for (const auto& [title, board] : builtin_levels()) text << title << ": " << board << '\n';
  EXPECT_EQ(text.str(),
            "One turn: source 3,-1 right, target 1,3\n"
            ".....\n...T.\n.....\n.....\n.....\n"
            "Around the wall: source 4,-1 right, target 1,4\n"
            "......\n.#..T.\n......\n...###\n......\n"
            "Borrowed mirror: source 4,-1 right, target 5,5\n"
            "......\n.{....\n.....#\n...#.#\n...#..\n###..T\n"
            "The way out: source 0,-1 right, target 7,6\n"
            "...#...\n...#...\n.#...}.\n...#...\n#..##.#\n...#...\n...#.#.\n"
            "Both sides: source 3,-1 right, target 7,7\n"
            "....#...\n.##.#...\n.#.{....\n.#..#...\n#.}.#...\n#....#..\n.....#..\n.....#.T\n");
}

}  // namespace
}  // namespace beamcheck::laser
