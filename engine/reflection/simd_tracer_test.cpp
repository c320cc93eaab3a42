#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "beamcheck/reflection/generator.hpp"
#include "engine/optics/piece_rules.hpp"
#include "engine/reflection/reference_tracer.hpp"
#include "engine/reflection/simd_dispatch.hpp"
#include "engine/reflection/test_support.hpp"
#include "engine/test_targets.hpp"

namespace beamcheck::reflection {
namespace {

class SimdTarget : public OnEachTarget {
 protected:
  /// In a batch, over clues that must be wiped, and one board at a time.
  static void expect_reference_clues(const std::vector<Board>& boards) {
    std::vector<Clues> clues(boards.size(), reference_trace(Board::blank(max_side).value()));
    trace(boards, clues);
    for (std::size_t i = 0; i < boards.size(); ++i) {
      const Clues wanted = reference_trace(boards[i]);
      ASSERT_TRUE(clues[i] == wanted) << "in a batch, board " << i << boards[i];
      ASSERT_TRUE(trace(boards[i]) == wanted) << "alone, board " << i << boards[i];
    }
  }
};

simd::KernelCounts tally_of(const std::vector<Board>& boards) {
  std::vector<Clues> clues(boards.size());
  return simd::dispatch(boards, clues);
}

/// The scalar target has no kernels, and leaves all to the reference tracer.
simd::KernelCounts unless_scalar(simd::KernelCounts tally) {
  return simd::dispatched_target() == HWY_SCALAR ? simd::KernelCounts{} : tally;
}

std::vector<Board> generated(std::size_t count, int side, std::optional<int> icons) {
  Random random(1);
  std::vector<Board> boards;
  while (boards.size() < count) {
    boards.push_back(generate(random, {.side = side, .icon_count = icons}).value().answer);
  }
  return boards;
}

Board scattered(Random& random, int side, std::string_view glyphs) {
  Board board = generate(random, {.side = side, .icon_count = 0}).value().answer;
  if (random.one_in(3)) board = Board::blank(side).value();
  const int percent = random.below(101);
  for_each_position(board.size(), [&](Position at) {
    if (board[at] == Piece::warp || random.below(100) >= percent) return;
    board.set(at, piece_for_glyph(random.pick(glyphs)).value());
  });
  return board;
}

/// One laser winds along every row, until `stop` ends it in the given cell of its way.
Board winding(int stop_at, Piece stop) {
  Board board = Board::blank(max_side).value();
  for (int row = 0; row + 1 < max_side; ++row) {
    const int col = row % 2 == 0 ? max_side - 1 : 0;
    board.set({row, col}, row % 2 == 0 ? Piece::backslash : Piece::slash);
    board.set({row + 1, col}, row % 2 == 0 ? Piece::slash : Piece::backslash);
  }
  const int row = stop_at / max_side;
  board.set({row, row % 2 == 0 ? stop_at % max_side : max_side - 1 - stop_at % max_side}, stop);
  return board;
}

/// Warps and diagonal mirrors, changed at random until the first laser is very long.
Board tangled(Random& random) {
  Board board = generate(random, {.side = max_side, .icon_count = 0}).value().answer;
  int longest = 0;
  for (int tries = 0; tries < 20'000; ++tries) {
    Board changed = board;
    for (int changes = 0; changes < 2; ++changes) {
      const Position at{random.below(max_side), random.below(max_side)};
      if (board[at] == Piece::warp) continue;
      changed.set(at, piece_for_glyph(random.pick(std::string_view("./\\"))).value());
    }
    const int length = reference_clue(changed, {}).length();
    if (length < longest) continue;
    longest = length;
    board = changed;
  }
  return board;
}

TEST_P(SimdTarget, IsTheOneThatRuns) { EXPECT_EQ(simd::dispatched_target(), GetParam()); }

TEST_P(SimdTarget, EqualsTheReferenceOnRunsOfEverySizeAndDensity) {
  Random random(1);
  std::vector<Board> boards;
  for (int run = 0; run < 60; ++run) {
    const std::string_view glyphs = random.one_in(2) ? "/\\|-#OL7JF" : "////\\\\\\\\L7JF";
    const int side = min_side + run % (max_side - min_side + 1);
    for (int left = 1 + random.below(140); left > 0; --left)
      boards.push_back(scattered(random, side, glyphs));
  }
  expect_reference_clues(boards);
}

TEST_P(SimdTarget, CountsEveryLengthOnBothSidesOfAByte) {
  std::vector<Board> boards;
  for (int cell = 0; cell < max_cells; ++cell) {
    ASSERT_EQ(reference_clue(winding(cell, Piece::square), {Side::left, 0}),
              Clue(Colour::yellow, 2 * cell + 1));
    boards.push_back(winding(cell, Piece::square));
    boards.push_back(winding(cell, Piece::black_hole));
  }
  expect_reference_clues(boards);
}

TEST_P(SimdTarget, CountsALaserThatCrossesMostCellsTwice) {
  Random random(1);
  const Board board = tangled(random);
  ASSERT_GT(reference_clue(board, {}).length(), 200);
  expect_reference_clues(std::vector(20, board));
}

TEST_P(SimdTarget, JumpsBetweenAnyTwoCells) {
  std::vector<Board> boards;
  const Size size{5, 5};
  for_each_position(size, [&](Position one) {
    for_each_position(size, [&](Position other) {
      if (one < other) boards.push_back(Board::blank(size.rows, std::array{one, other}).value());
    });
  });
  expect_reference_clues(boards);
}

TEST_P(SimdTarget, SweepsNearlyAllOfALongRun) {
  for (const auto& boards : {generated(640, 5, std::nullopt), generated(640, max_side, 30)}) {
    EXPECT_GE(tally_of(boards).swept, unless_scalar({.swept = 600}).swept);
  }
}

TEST_P(SimdTarget, SweepsABatchThatIsNotFull) {
  EXPECT_EQ(tally_of(std::vector(16, Board())), unless_scalar({.swept = 16}));
}

TEST_P(SimdTarget, TracesTheBoardsOfAShortRunAlone) {
  EXPECT_EQ(tally_of(std::vector(3, Board())), unless_scalar({.alone = 3}));
}

TEST_P(SimdTarget, TracesOneBoardInVectorsHoweverLongItsLasers) {
  Clues clues;
  EXPECT_EQ(simd::dispatch(winding(max_cells - 1, Piece::square), clues),
            unless_scalar({.alone = 1}));
}

INSTANTIATE_TEST_SUITE_P(Each, SimdTarget, OnEachTarget::targets(), OnEachTarget::name);

TEST(SimdTracer, PicksTheBestTarget) {
  EXPECT_EQ(simd::target_name(), hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    EXPECT_TRUE(simd::target_name().starts_with("AVX")) << simd::target_name();
  }
#endif
}

TEST(SimdTracer, TakesAnEmptyBatchButNoUnevenOne) {
  std::vector<Clues> one(1);
  EXPECT_NO_THROW(trace({}, {}));
  EXPECT_THROW(trace({}, one), std::invalid_argument);
}

}  // namespace
}  // namespace beamcheck::reflection
