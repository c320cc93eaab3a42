#include "beamcheck/reflection/solver.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <vector>

#include "beamcheck/random.hpp"
#include "engine/reflection/reference_tracer.hpp"
#include "engine/reflection/search/fillings.hpp"
#include "engine/reflection/search/odds.hpp"
#include "engine/reflection/test_brute_force.hpp"

namespace beamcheck::reflection {
namespace solver_test {
namespace {

constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

Board scatter(Random& random, int side, int icons, bool warps) {
  std::vector<Position> cells = open_cells(*Board::blank(side));
  random.shuffle(cells);
  Board board = *Board::blank(side, std::span(cells).last(warps ? 2 : 0));
  for (int i = 0; i < icons; ++i) board.set(cells[i], icon_for_digit(random.below(icon_kinds)));
  return board;
}

/// Spoils the clues in a way that still leaves the green ones in pairs.
void perturb(Random& random, Clues& clues) {
  const std::vector<Edge> edges = edges_of(clues.side());
  Clue& clue = clues[random.pick(edges)];
  if (clue.colour() == Colour::green || random.one_in(2)) {
    std::swap(clue, clues[random.pick(edges)]);
  } else {
    clue = {random.one_in(2) ? Colour::ash : Colour::yellow, 1 + random.below(7)};
  }
}

void expect_count(const Puzzle& puzzle, std::uint64_t limit, std::uint64_t expected) {
  const Solutions solutions = solve(puzzle, {.solutions = limit});
  EXPECT_FALSE(solutions.gave_up);
  EXPECT_EQ(solutions.count, expected);
  ASSERT_EQ(solutions.first.has_value(), expected > 0);
  if (!solutions.first) return;
  EXPECT_EQ(solutions.first->cleared(), puzzle.blank);
  EXPECT_EQ(reference_trace(*solutions.first), puzzle.clues);
  EXPECT_TRUE(!puzzle.icons || IconList::on(*solutions.first) == *puzzle.icons);
}

/// Compares counts on 4×4 puzzles, of which every third is spoilt.
template <class Model>
void expect_counts_of(Model model, int rounds, int most_icons, bool listed, std::uint64_t limit) {
  Random random(1);
  std::array<int, 3> none_one_many{};
  for (int round = 0; round < rounds; ++round) {
    SCOPED_TRACE(round);
    const Board answer = scatter(random, 4, 1 + random.below(most_icons), round % 2 == 0);
    Puzzle puzzle = listed ? with_icons(answer) : Puzzle::of(answer);
    if (round % 3 == 0) perturb(random, puzzle.clues);
    const std::uint64_t expected = model(puzzle, limit);
    expect_count(puzzle, limit, expected);
    expect_count(puzzle, 2, std::min<std::uint64_t>(expected, 2));
    ++none_one_many[std::min<std::uint64_t>(expected, 2)];
  }
  for (const int seen : none_one_many) EXPECT_GT(seen, 0);
}

TEST(ReflectionSolver, RefusesCluesForAnotherSize) {
  EXPECT_THROW(solve({Board(), Clues(5), std::nullopt}), std::invalid_argument);
}

TEST(ReflectionSolver, CountsEveryArrangementOfAFewIcons) {
  const auto model = [](const Puzzle& puzzle, std::uint64_t) { return count_arrangements(puzzle); };
  expect_counts_of(model, 300, 3, true, no_limit);
}

TEST(ReflectionSolver, CountsAsTrialAndErrorDoesWithAnIconList) {
  expect_counts_of(by_trial, 120, 12, true, no_limit);
}

TEST(ReflectionSolver, CountsAsTrialAndErrorDoesWithAnyIcons) {
  expect_counts_of(by_trial, 36, 6, false, 300);
}

/// Black holes all round the rim, so that no laser reaches the inside.
Board walled(int side) {
  Board board = *Board::blank(side);
  for_each_position(board.size(), [&](Position at) {
    if (at.row % (side - 1) == 0 || at.col % (side - 1) == 0) board.set(at, Piece::black_hole);
  });
  return board;
}

TEST(ReflectionSolver, CountsCellsThatNoLaserReaches) {
  expect_count(Puzzle::of(walled(4)), no_limit, 11 * 11 * 11 * 11);
  expect_count(Puzzle::of(walled(6)), no_limit, 45'949'729'863'572'161);  // 11^16

  Puzzle puzzle = with_icons(walled(12));
  puzzle.icons->by_digit[0] = 2;
  puzzle.icons->by_digit[1] = 1;
  expect_count(puzzle, no_limit, 100 * 99 / 2 * 98);
}

TEST(ReflectionSolver, StopsCountingAtAnyLimit) {
  Puzzle listed = with_icons(walled(12));
  listed.icons->by_digit[0] = listed.icons->by_digit[1] = 30;
  for (const std::uint64_t limit :
       {std::uint64_t{1}, std::uint64_t{1000}, no_limit - 1, no_limit}) {
    expect_count(Puzzle::of(walled(12)), limit, limit);
    expect_count(listed, limit, limit);
  }
}

TEST(ReflectionSolver, SolvesLargerBoards) {
  Random random(2);
  for (int side = 5; side <= max_side; ++side) {
    const Board answer = scatter(random, side, side + 4, true);
    expect_count(with_icons(answer), 1, 1);
    expect_count(Puzzle::of(answer), 1, 1);
  }
}

TEST(ReflectionSolver, DoesNotCallAPuzzleUnsolvableForALimitOfZero) {
  const Solutions solutions = solve(with_icons(walled(4)), {.solutions = 0});
  EXPECT_EQ(solutions.first, walled(4));
  EXPECT_EQ(solutions.count, 0U);
}

/// Long paths, as mirrors give, are the hard case.
Board hall_of_mirrors(Random& random, int side, int icons) {
  Board board = scatter(random, side, icons, true);
  for (const Position at : open_cells(board)) {
    if (board[at] == Piece::empty || random.one_in(2)) continue;
    board.set(at, random.one_in(2) ? Piece::slash : Piece::backslash);
  }
  return board;
}

TEST(ReflectionSolver, SolvesTheLargestBoardsWithLittleWork) {
  Random random(4);
  for (int round = 0; round < 10; ++round) {
    int asked = 0;
    const Puzzle puzzle = with_icons(hall_of_mirrors(random, max_side, 30));
    EXPECT_TRUE(solve(puzzle, {1, [&] { return ++asked == 200; }}).first) << round;
  }
}

// These take several runs, and a board's search takes another course than its mirror image's.
TEST(ReflectionSolver, CountsTheSameInAMirror) {
  Random random(5);
  for (int round = 0; round < 10; ++round) {
    const Board answer = hall_of_mirrors(random, 9, 18);
    const std::uint64_t count = solve(with_icons(answer), {.solutions = no_limit}).count;
    EXPECT_GT(count, 0U);
    expect_count(with_icons(answer.mirrored()), no_limit, count);
  }
}

TEST(ReflectionSolver, FindsNoSolutionToAbsurdClues) {
  for (const Colour colour : {Colour::green, Colour::yellow, Colour::ash}) {
    for (const int length : {0, 1154, Clue::max_length}) {
      Puzzle puzzle = Puzzle::of(*Board::blank(max_side));
      for (const Edge edge : edges_of(max_side)) puzzle.clues[edge] = {colour, length};
      expect_count(puzzle, no_limit, 0);
    }
  }
}

TEST(ReflectionSolver, FindsNoSolutionIfAGreenLaserHasNoOtherEnd) {
  Puzzle puzzle = Puzzle::of(*Board::blank(4));
  puzzle.clues[{Side::top, 0}] = {Colour::ash, 1};
  expect_count(puzzle, no_limit, 0);
}

TEST(ReflectionSolver, FindsNoSolutionForAnImpossibleIconList) {
  for (const int count : {-1, 2, 256, std::numeric_limits<int>::max()}) {
    Puzzle puzzle = with_icons(*Board::blank(4));
    puzzle.icons->by_digit.fill(count);
    expect_count(puzzle, no_limit, 0);
  }
}

TEST(ReflectionSolver, GivesUpWhenAskedAndAsksNoMore) {
  Random random(3);
  Puzzle many_fillings = with_icons(walled(max_side));
  for (int& count : many_fillings.icons->by_digit) count += 5;

  for (const Puzzle& puzzle : {with_icons(scatter(random, max_side, 40, true)), many_fillings}) {
    int asked = 0;
    const Solutions solutions = solve(puzzle, {no_limit, [&] { return ++asked == 2; }});
    EXPECT_TRUE(solutions.gave_up);
    EXPECT_EQ(asked, 2);
  }
}

TEST(ReflectionSolver, GivesUpBeforeItHasAnySolutionToo) {
  Random random(4);
  int unsolved = 0;
  for (int round = 0; round < 10; ++round) {
    int asked = 0;
    const Puzzle puzzle = with_icons(hall_of_mirrors(random, max_side, 30));
    const Solutions solutions = solve(puzzle, {1, [&] { return ++asked == 2; }});
    EXPECT_NE(solutions.gave_up, solutions.first.has_value());
    EXPECT_LE(asked, 2);
    unsolved += solutions.gave_up ? 1 : 0;
  }
  EXPECT_GT(unsolved, 0);
}

TEST(ReflectionSolver, DoesNotResumeOnceItHasGivenUp) {
  int asked = 0;
  const std::function<bool()> only_at_first = [&] { return ++asked == 1; };
  search::Effort effort(only_at_first);
  for (int round = 0; round < 3; ++round) effort.spend(1'000'000);
  EXPECT_TRUE(effort.gave_up());
  EXPECT_EQ(asked, 1);
}

TEST(ReflectionSolver, CountsTheSameWithLittleMemory) {
  Puzzle puzzle = with_icons(walled(5));
  puzzle.icons->by_digit[0] = 2;
  puzzle.icons->by_digit[1] = 3;
  const search::Layout layout = search::Layout::of(puzzle).value();
  const std::function<bool()> never;
  search::Effort effort(never);
  search::Sketch sketch(layout);
  ASSERT_TRUE(sketch.settle(effort));
  for (const std::size_t remembered : {0, 3, 1000})
    EXPECT_EQ(count_fillings(layout, sketch, no_limit, effort, remembered).count, 36U * 35);
}

TEST(ReflectionSolver, RulesNothingOutWhenAllOddsAreZero) {
  search::Odds odds{};
  search::normalise(odds);
  for (const float weight : odds) EXPECT_EQ(weight, search::least_weight);
}

}  // namespace
}  // namespace solver_test
}  // namespace beamcheck::reflection
