#include "beamcheck/reflection/generator.hpp"

#include <set>
#include "beamcheck/reflection/seed_code.hpp"
#include "beamcheck/reflection/solver.hpp"
#include "engine/reflection/random_action.hpp"
#include "engine/reflection/site_limits.hpp"
#include "engine/reflection/test_support.hpp"

namespace beamcheck::reflection {
namespace {

tl::expected<Generated, std::string> from_seed(int seed, const Recipe& recipe) {
  Random random(seed);
  return generate(random, recipe);
}

TEST(ReflectionGenerator, GivesTheSamePuzzleOnEveryPlatform) {
  const Generated made = from_seed(1, {}).value();
  EXPECT_EQ(made.answer, drawn({"...OO", "\\.\\F.", "F@/.-", "@.\\./", "/#\\.."}));
  EXPECT_EQ(made.edgework.value().serial, "N64KR9");
  EXPECT_EQ(from_seed(1, {.side = 4}).value().answer, drawn({"OLO/", "/\\.-", ".L@7", "@\\.."}));
}

TEST(ReflectionGenerator, MakesBoardsThatTheSiteTakes) {
  for (int seed = 0; seed < 200; ++seed) {
    const int side = min_side + seed % (max_side - min_side + 1);
    const auto [answer, edgework] = from_seed(seed, {.side = side}).value();
    EXPECT_EQ(answer.side(), side);
    EXPECT_TRUE(answer.warps() && encode_seed_code(answer) && !why_site_refuses(answer)) << answer;
    ASSERT_EQ(edgework.has_value(), side == module_side);
    if (edgework) {
      EXPECT_EQ(IconList::on(answer), icons_for(*edgework));
    }
  }
}

TEST(ReflectionGenerator, FollowsTheRecipe) {
  const Edgework bomb = parse_edgework("*BOB AB3DE7").value();
  const Generated made = from_seed(1, {.side = 6, .edgework = bomb}).value();
  EXPECT_EQ(made.edgework, bomb);
  EXPECT_EQ(IconList::on(made.answer), icons_for(bomb));
  EXPECT_EQ(IconList::on(from_seed(1, {.icon_count = 23}).value().answer).total(), 23);

  EXPECT_TRUE(fails_with(from_seed(1, {.side = 4, .edgework = bomb}), "not this edgework's 18"));
  EXPECT_TRUE(fails_with(from_seed(1, {.icon_count = 24}), "0 to 23 icons"));
  EXPECT_TRUE(fails_with(from_seed(1, {.icon_count = -1}), "not -1"));
  EXPECT_TRUE(fails_with(from_seed(1, {.edgework = bomb, .icon_count = 3}), "not both"));
  EXPECT_TRUE(fails_with(from_seed(1, {.edgework = Edgework{}}), "no serial number"));
  EXPECT_TRUE(fails_with(from_seed(1, {.side = 3}), "side is 3"));
}

TEST(ReflectionGenerator, KeepsOnlyUniquePuzzlesWhenAsked) {
  const auto ambiguous_puzzles = [](bool unique) {
    int ambiguous = 0;
    for (int seed = 0; seed < 20; ++seed) {
      const Board answer = from_seed(seed, {.unique = unique}).value().answer;
      const Puzzle puzzle{answer.cleared(), trace(answer), IconList::on(answer)};
      if (solve(puzzle, {.solutions = 2}).count != 1) ++ambiguous;
    }
    return ambiguous;
  };
  EXPECT_GT(ambiguous_puzzles(false), 0);
  EXPECT_EQ(ambiguous_puzzles(true), 0);
}

TEST(ReflectionRandomAction, IsUsuallyLegalButMeetsEachRefusal) {
  Random random(1);
  Game game(Puzzle::of(generate(random, {}).value().answer));
  std::set<Action::Type> accepted;
  std::multiset<Refusal> refused;
  for (int step = 0; step < 2000; ++step) {
    const Action action = random_action(random, game);
    if (const auto outcome = game.apply(action)) {
      accepted.insert(action.type);
    } else {
      refused.insert(outcome.error());
    }
  }
  EXPECT_EQ(accepted.size(), 5U);
  EXPECT_LT(refused.size(), 600U);
  EXPECT_EQ(std::set(refused.begin(), refused.end()),
            (std::set{Refusal::out_of_bounds, Refusal::warp, Refusal::locked}));
}

TEST(ReflectionGenerator, GivesUpOnABoardTooCrowdedToBeUnique) {
  EXPECT_TRUE(fails_with(from_seed(1, {.side = 7, .icon_count = 47, .unique = true}),
                         "could be shown to have just one solution"));
}

// The limit is on work and not on time, so the count is the same on every machine.
TEST(ReflectionGenerator, TriesFewerBoardsWhenEachTakesLong) {
  EXPECT_TRUE(fails_with(from_seed(1, {.side = 12, .icon_count = 30, .unique = true}),
                         "none of 945 random boards"));
}

}  // namespace
}  // namespace beamcheck::reflection
