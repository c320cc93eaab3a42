// Whole spaces, counted in the manner of chess's perft. The model checks each member, and the
// pinned totals show that none was skipped and that engine and model have not drifted together.

#include <gtest/gtest.h>

#include <array>
#include <vector>

#include "engine/optics/border.hpp"
#include "engine/reflection/edges.hpp"
#include "fuzz/invariants/laser.hpp"
#include "fuzz/invariants/reflection.hpp"

namespace beamcheck::fuzz {
namespace {

/// How many beams ended in each way, and last their total length.
using Tally = std::array<int, 5>;

/// Calls `visit` once for each way to `set` the cells to the glyphs.
template <class Set, class Visit>
void for_each_filling(std::span<const Position> cells, std::string_view glyphs, const Set& set,
                      const Visit& visit) {
  if (cells.empty()) return visit();
  for (const char glyph : glyphs) {
    set(cells.front(), glyph);
    for_each_filling(cells.subspan(1), glyphs, set, visit);
  }
}

void tally_3x3_boards(Ray source, Position target, std::string_view glyphs, Tally& tally) {
  LaserLevel level{Picture({3, 3}, '.'), source, target};
  laser::Board board = parse_level(level).value();
  std::vector<Position> cells;
  for_each_position({3, 3}, [&](Position at) {
    if (at != source.from) cells.push_back(at);
  });
  const auto set = [&](Position at, char glyph) {
    level.grid[at] = glyph;
    board.set(at, static_cast<laser::Cell>(glyph));
  };
  for_each_filling(cells, glyphs, set, [&] {
    const laser::Beam beam = shine(level);
    check_tracers(board, beam);
    check_packed_tracer(board, beam);
    ++tally[static_cast<int>(beam.end)];
    tally.back() += beam.length;
  });
}

/// The number of sequences of `depth` legal actions.
template <Playable Game, class Model>
int perft(const Game& game, const Model& model, int depth) {
  if (depth == 0) return 1;
  check_every_action(game, model);
  const auto actions = game.legal_actions();
  if (depth == 1) return static_cast<int>(actions.size());
  int count = 0;
  for (const auto& action : actions) {
    Game next = game;
    Model next_model = model;
    check_step(next, next_model, action);
    count += perft(next, next_model, depth - 1);
  }
  return count;
}

TEST(Perft, Every3x3LaserBoardFromEveryOutsideSource) {
  Tally tally{};
  for (const Position from : positions_in_and_around({3, 3})) {
    const std::optional<Heading> heading = inward({3, 3}, from);
    if (!heading) continue;
    const Position opposite{2 - from.row, 2 - from.col};
    tally_3x3_boards({from, *heading}, opposite, "./\\#", tally);
  }
  EXPECT_EQ(tally,
            (Tally{36'520, 1'627'672, 1'481'536, 0, 4'943'440}));  // Target, wall, edge, loop.
}

TEST(Perft, Every3x3LaserBoardOfMirrorsFromEveryInsideSource) {
  Tally tally{};
  for_each_position({3, 3}, [&](Position from) {
    for (const Heading heading : all_headings) {
      tally_3x3_boards({from, heading}, {-1, 0}, ".{}", tally);
    }
  });
  EXPECT_EQ(tally, (Tally{18'272, 0, 217'348, 576, 378'140}));
}

TEST(Perft, EveryMiddleOfA4x4ReflectionBoard) {
  ReflectionCase run{Picture({4, 4}, '.'), {}};
  run.answer[{0, 1}] = run.answer[{2, 3}] = '@';
  const std::vector<Position> middle{{1, 1}, {1, 2}, {2, 1}, {2, 2}};
  Tally tally{};
  const auto set = [&](Position at, char glyph) { run.answer[at] = glyph; };
  for_each_filling(middle, "./\\|-#OL7JF", set, [&] {
    check_tracers(run);
    reflection::for_each_edge(4, [&](reflection::Edge edge) {
      const reflection::Clue clue = fire(run.answer, edge);
      ++tally[static_cast<int>(clue.colour())];
      tally.back() += clue.length();
    });
  });
  EXPECT_EQ(tally, (Tally{157'368, 61'536, 15'352, 0, 985'326}));  // Green, yellow, ash.
}

TEST(Perft, LaserRunsOfFourActions) {
  const LaserLevel level{Picture({2, 2}, '.'), {{0, -1}, Heading::right}, {2, 1}};
  const LaserCase run{{level, level}, {}};
  EXPECT_EQ(perft(start_of(run), LaserModel(run), 4), 3'312);
}

TEST(Perft, ReflectionGamesOfTwoActions) {
  ReflectionCase run{Picture({4, 4}, '.'), {}};
  run.answer[{0, 1}] = run.answer[{2, 3}] = '@';
  // Of the 172 first actions, a hold bars 10 taps, and the submit leaves only the 16 probes.
  EXPECT_EQ(perft(start_of(run), ReflectionModel(run), 2), 157 * 172 + 14 * 162 + 16);
}

}  // namespace
}  // namespace beamcheck::fuzz
