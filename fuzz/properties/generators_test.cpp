// An invariant proves nothing about cases that it never meets, so these tests say what the
// generators reach, and that a failure shrinks.

#include <set>
#include <string>

#include "engine/laser/edits.hpp"
#include "engine/reflection/edges.hpp"
#include "engine/reflection/reference_tracer.hpp"
#include "fuzz/games/faulty_game.hpp"
#include "fuzz/invariants/laser.hpp"
#include "fuzz/invariants/optics_model.hpp"
#include "fuzz/invariants/reflection.hpp"
#include "fuzz/properties/generators.hpp"

namespace beamcheck::fuzz {
namespace {

using Seen = std::set<std::string_view>;

constexpr int seeds_tried = 500;

/// Every refusal code and every phase.
template <class Model, class Draw, class... Limits>
Seen met_in_play(Draw draw, Limits... limits) {
  Seen seen;
  for (int seed = 0; seed < seeds_tried; ++seed) {
    const auto run = drawn_from(seed, draw, limits...);
    Model model(run);
    for (const auto& action : run.actions) {
      const std::string_view code = model.refusal(action);
      if (code.empty()) model.apply(action);
      seen.insert(code.empty() ? model.phase() : code);
    }
  }
  return seen;
}

/// For each loop, the glyphs of the pieces that it meets.
void collect_loops(const Picture& pieces, std::set<std::string>& loops) {
  const reflection::Board board = parse_answer(pieces).value();
  for_each_position(pieces.size(), [&](Position at) {
    const Ray start{at, Heading::right};
    if (follow(pieces, start).fate != Fate::loop) return;
    std::set<char> met{'.'};
    walk(reflection::BoardView{board}, start, [&](Position cell) { met.insert(pieces[cell]); });
    met.erase('.');
    loops.emplace(met.begin(), met.end());
  });
}

TEST(Generators, ReachEveryRefusalAndPhase) {
  EXPECT_EQ(
      met_in_play<LaserModel>(draw_laser_run),
      (Seen{"playing", "solved", "finished", "game_over", "not_solved", "level_solved",
            "out_of_bounds", "fixed_mirror", "wall", "target", "source", "occupied", "no_mirror"}));
  EXPECT_EQ(met_in_play<ReflectionModel>(draw_reflection_run, 5),
            (Seen{"playing", "disarmed", "malformed_action", "game_over", "out_of_bounds", "warp",
                  "locked"}));
}

TEST(Generators, ReachEachKindOfLoop) {
  std::set<std::string> loops;
  for (int seed = 0; seed < seeds_tried; ++seed) {
    collect_loops(drawn_from(seed, draw_reflection_board, 6).answer, loops);
  }
  for (const char* kind : {"/\\", "@", "|"}) EXPECT_TRUE(loops.contains(kind)) << kind;
}

TEST(Generators, ReachEveryBeamEndAndLongBeamsInLaserReflect) {
  Seen ends;
  int longest = 0;
  Size largest;
  for (int seed = 0; seed < seeds_tried; ++seed) {
    const LaserLevel level = drawn_from(seed, draw_laser_position, 64 * 64).levels.front();
    ends.insert(name(shine(level).end));
    longest = std::max(longest, shine(level).length);
    if (level.grid.size().cells() > largest.cells()) largest = level.grid.size();
  }
  EXPECT_EQ(ends, (Seen{"target", "wall", "edge", "loop"}));
  EXPECT_GT(longest, 255);
  EXPECT_EQ(largest, (Size{64, 64}));
}

// Lengths past a byte are rare enough that the tracers are held to these very boards.
TEST(Generators, ReachEverySideAndDensityAndLongBeamsInReflection) {
  std::set<std::pair<int, int>> sides_and_quarters_empty;
  int longest = 0;
  for (int seed = 0; seed < 4 * seeds_tried; ++seed) {
    const ReflectionCase run = drawn_from(seed, draw_reflection_board, reflection::max_side);
    ASSERT_NO_THROW(check_tracers(run)) << json_of(run);
    const Size size = run.answer.size();
    const auto empty = std::ranges::count(run.answer.cells(), '.');
    sides_and_quarters_empty.emplace(size.rows, 4 * empty / (size.cells() + 1));
    reflection::for_each_edge(size.rows, [&](reflection::Edge edge) {
      longest = std::max(longest, fire(run.answer, edge).length());
    });
  }
  EXPECT_EQ(sides_and_quarters_empty.size(), 9U * 4U);
  EXPECT_GT(longest, 255);
}

TEST(Shrinking, LeavesOnlyWhatALaserFailureNeeds) {
  const auto fails = [](const LaserCase& run) { return end_of(run).edits() >= 1; };
  const LaserLevel level{Picture({5, 6}, '.'), {{2, -1}, Heading::right}, {5, 5}};
  LaserCase run{{level, level}, {laser::Action::next_level()}};
  run.levels.front().grid[{3, 3}] = '#';
  for (const laser::Action& edit : laser::edits_at({4, 4})) run.actions.push_back(edit);

  const LaserCase smallest = shrunk(run, fails);
  ASSERT_EQ(smallest.levels.size(), 1U);
  EXPECT_EQ(glyphs_of(smallest.levels.front().grid), ".");
  EXPECT_EQ(smallest.actions.size(), 1U);
}

// Which failure a fuzzer meets first is chance, so each must shrink as far.
TEST(Shrinking, EveryFailureOfTheCanaryEndsAtTwoSteps) {
  const auto fails = [](const LaserCase& run) {
    try {
      check_faulty_play(run);
      return false;
    } catch (const Violation&) {
      return true;
    }
  };
  int failures = 0;
  for (int seed = 0; seed < 2000; ++seed) {
    const LaserCase run = drawn_from(seed, draw_laser_run);
    if (!fails(run)) continue;
    ++failures;
    const LaserCase smallest = shrunk(run, fails);
    ASSERT_EQ(smallest.actions.size(), 2U) << json_of(smallest);
  }
  EXPECT_GT(failures, 50);
}

TEST(Shrinking, LeavesOnlyWhatAReflectionFailureNeeds) {
  const auto fails = [](const ReflectionCase& run) { return end_of(run).strikes() >= 1; };
  using reflection::Action;
  const ReflectionCase run{Picture({7, 7}, 'O'), {Action::hold({1, 1}), Action::submit()}};

  const ReflectionCase smallest = shrunk(run, fails);
  EXPECT_EQ(smallest.answer.size(), (Size{4, 4}));
  EXPECT_EQ(std::ranges::count(smallest.answer.cells(), 'O'), 1);
  EXPECT_EQ(smallest.actions, std::vector{Action::submit()});
}

}  // namespace
}  // namespace beamcheck::fuzz
