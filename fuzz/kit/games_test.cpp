#include <gtest/gtest.h>

#include <map>

#include "beamcheck/fuzz.hpp"
#include "fuzz/kit/transcript.hpp"

namespace beamcheck::fuzz {
namespace {

template <class Case>
std::vector<Case> hundred_of(std::uint64_t seed, const Support& support = {}) {
  Dealer<Case> dealer(seed, support);
  std::vector<Case> cases(100);
  for (Case& run : cases) run = dealer.next();
  return cases;
}

class Records {
 public:
  void see(std::string_view what, int value) { highest_[what] = std::max(highest_[what], value); }
  int operator[](std::string_view what) const { return highest_.at(what); }

 private:
  std::map<std::string_view, int> highest_;
};

class EachSeed : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Dealer, EachSeed, testing::Values(1, 2, 3));

TEST_P(EachSeed, ReachesTheExtremesOfLaserReflect) {
  Records most;
  for (const LaserCase& run : hundred_of<LaserCase>(GetParam())) {
    laser::Game game = start_of(run);
    most.see(name(game.beam().end), game.beam().length);
    for (const laser::Action& action : run.actions) {
      if (!game.apply(action)) continue;
      most.see(name(game.beam().end), game.beam().length);
      most.see("row", action.at.row);
      most.see("col", action.at.col);
      most.see("edits", game.edits());
      most.see("score", game.score());
      most.see("level", game.level());
    }
  }
  EXPECT_GT(most["target"], 7500);
  EXPECT_GT(most["loop"], 7500);
  EXPECT_EQ(most["row"], laser::max_side - 1);
  EXPECT_EQ(most["col"], laser::max_side - 1);
  EXPECT_GT(most["edits"], 1024);
  EXPECT_GT(most["score"], 1024);
  EXPECT_EQ(most["level"], laser::max_levels - 1);
}

TEST_P(EachSeed, ReachesTheExtremesOfReflection) {
  Records most;
  for (const ReflectionCase& run : hundred_of<ReflectionCase>(GetParam())) {
    reflection::Game game = start_of(run);
    for (const reflection::Action& action : run.actions) {
      const auto outcome = game.apply(action);
      if (outcome && outcome->probe) most.see("length", outcome->probe->length());
      if (outcome && outcome->probe) most.see("edge", action.edge.index);
      most.see("locks", static_cast<int>(game.locked().size()));
    }
    most.see("strikes", game.strikes());
    most.see("twins", game.over() && game.board().glyphs() != run.answer ? 1 : 0);
  }
  EXPECT_GT(most["length"], 400);
  EXPECT_EQ(most["edge"], reflection::max_side - 1);
  EXPECT_GE(most["locks"], reflection::max_cells - 2);
  EXPECT_GT(most["strikes"], 1024);
  EXPECT_EQ(most["twins"], 1);
}

TEST_P(EachSeed, AsksForNothingThatIsNotSupported) {
  const std::vector<Support> supports{
      {.least_side = 5, .most_side = 5, .warps = 2, .wild_moves = false},
      {.most_side = 4, .pieces = "", .warps = 0, .inside_sources = false},
      {.least_side = 11, .most_side = 12, .pieces = "/{", .only_traces = true}};
  for (const Support& support : supports) {
    for (const LaserCase& run : hundred_of<LaserCase>(GetParam(), support))
      ASSERT_TRUE(is_supported(run, support)) << json_of(run);
    for (const ReflectionCase& run : hundred_of<ReflectionCase>(GetParam(), support))
      ASSERT_TRUE(is_supported(run, support)) << json_of(run);
  }
}

TEST(Dealer, WorksOnTheSmallestGridsAndRefusesImpossibleOnes) {
  for (const int side : {1, 2, 3}) {
    const Support support{.most_side = side};
    for (const LaserCase& run : hundred_of<LaserCase>(1, support))
      ASSERT_TRUE(is_supported(run, support)) << json_of(run);
    EXPECT_THROW(hundred_of<ReflectionCase>(1, support), std::invalid_argument);
  }
}

TEST(Support, NamesWhatABoardHasTooMuchOf) {
  Picture answer({5, 5}, '.');
  EXPECT_EQ(unsupported(answer, {.most_side = 4}), "a side of 5");
  EXPECT_EQ(unsupported(answer, {.least_side = 6}), "a side of 5");
  EXPECT_EQ(unsupported(answer, {.warps = 2}), "no warps");
  answer[{0, 0}] = answer[{1, 1}] = '@';
  answer[{2, 2}] = 'J';
  EXPECT_EQ(unsupported(answer, {.warps = 0}), "warps");
  EXPECT_EQ(unsupported(answer, {.pieces = "F"}), "the piece J");
  EXPECT_EQ(unsupported(answer, {.pieces = "J", .warps = 2}), "");
  const LaserLevel level{Picture({2, 2}, '.'), {{0, 0}, Heading::up}, {1, 1}};
  EXPECT_EQ(unsupported(level, {.inside_sources = false}), "a source inside the grid");
}

}  // namespace
}  // namespace beamcheck::fuzz
