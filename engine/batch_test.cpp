// What batches of both games promise. Properties hold their play equal to that of single games.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <future>
#include <set>

#include "beamcheck/laser/game_batch.hpp"
#include "beamcheck/laser/generator.hpp"
#include "beamcheck/reflection/game_batch.hpp"
#include "beamcheck/reflection/generator.hpp"
#include "engine/laser/test_boards.hpp"
#include "engine/test_batches.hpp"
#include "engine/test_targets.hpp"

namespace beamcheck {
namespace {

using testing::ElementsAre;

auto is_refused_with(const char* words) {
  return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(words));
}

struct Laser {
  static laser::GameBatch batch(const BatchOptions& options) {
    Random random(1);
    std::vector<laser::Board> pool;
    while (pool.size() < 20) pool.push_back(laser::generate(random, {3, 4}, 1).value());
    return {pool, options};
  }
};

struct Reflection {
  static reflection::GameBatch batch(const BatchOptions& options) {
    Random random(1);
    std::vector<reflection::Puzzle> pool;
    while (pool.size() < 20) {
      const reflection::Recipe recipe{.side = 4, .icon_count = random.below(3)};
      pool.push_back(reflection::Puzzle::of(generate(random, recipe).value().answer));
    }
    return {pool, options};
  }
};

/// Each game's actions depend on its own number alone. Many are a submit, so that some puzzles end.
template <class Batch>
std::vector<std::int32_t> some_actions(const Batch& batch, std::uint64_t first_game, int step) {
  std::vector<std::int32_t> actions;
  for (std::size_t game = 0; game < batch.size(); ++game) {
    Random random((first_game + game) * 1000 + step);
    const int count = batch.spaces().actions;
    actions.push_back(random.one_in(4) ? count - 1 - random.below(6) : random.below(count));
  }
  return actions;
}

/// By game, the results of each of its steps.
using History = std::vector<std::vector<StepResults>>;

template <class Batch>
History play(Batch& batch, std::uint64_t first_game = 0) {
  History history(batch.size());
  for (int step = 0; step < 30; ++step) {
    StepResults results(batch);
    batch.step(some_actions(batch, first_game, step), results.buffers());
    for (std::size_t game = 0; game < batch.size(); ++game)
      history[game].push_back(results.of(game));
  }
  return history;
}

template <class Kind>
class Batches : public testing::Test {
 protected:
  static History history(std::size_t games, std::uint64_t seed, std::uint64_t first_game = 0) {
    auto batch =
        Kind::batch({.games = games, .seed = seed, .first_game = first_game, .step_limit = 5});
    return play(batch, first_game);
  }
};

using Kinds = testing::Types<Laser, Reflection>;
TYPED_TEST_SUITE(Batches, Kinds, );

TYPED_TEST(Batches, DependOnTheSeedAndNotOnTheirSizeOrThread) {
  const History whole = this->history(150, 7);
  auto rest = std::async(std::launch::async, [] { return TestFixture::history(149, 7, 1); });
  History parts = this->history(1, 7);
  for (const auto& game : rest.get()) parts.push_back(game);
  EXPECT_TRUE(parts == whole);
  EXPECT_FALSE(this->history(150, 8) == whole);
}

TYPED_TEST(Batches, DoNotDependOnTheInstructionSet) {
  const History best = this->history(150, 7);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    const ForcedTarget forced(target);
    EXPECT_TRUE(this->history(150, 7) == best) << hwy::TargetName(target);
  }
}

// Stored experiments rely on these, so they may never change.
TYPED_TEST(Batches, DealTheSameInEveryRelease) {
  auto batch = TypeParam::batch({.games = 3, .seed = 1});
  std::vector<std::size_t> picks;
  for (int episode = 0; episode < 2; ++episode, batch.reset()) {
    for (std::size_t game = 0; game < batch.size(); ++game) picks.push_back(batch.pick(game));
  }
  EXPECT_THAT(picks, ElementsAre(15, 1, 16, 15, 11, 7));
}

TYPED_TEST(Batches, DealTheWholePoolToEachGame) {
  auto batch = TypeParam::batch({.games = 2, .step_limit = 1});
  std::set<std::size_t> dealt;
  int alike = 0;
  for (int step = 0; step < 400; ++step) {
    batch.step(std::array{0, 0}, {});
    dealt.insert(batch.pick(1));
    alike += batch.pick(0) == batch.pick(1);
  }
  EXPECT_EQ(dealt.size(), 20);
  EXPECT_LT(alike, 60);
}

TYPED_TEST(Batches, StartAgainWithASeed) {
  auto batch = TypeParam::batch({.games = 9, .seed = 3, .step_limit = 5});
  play(batch);
  batch.reset(7);
  EXPECT_TRUE(play(batch) == this->history(9, 7));
}

TYPED_TEST(Batches, PlayAlikeWhateverIsObserved) {
  auto seen = TypeParam::batch({.games = 70, .step_limit = 5});
  auto unseen = seen;
  for (int step = 0; step < 30; ++step) {
    StepResults results(seen);
    StepResults afterwards(seen);
    seen.step(some_actions(seen, 0, step), results.buffers());
    unseen.step(some_actions(seen, 0, step), {});
    unseen.observe(afterwards.buffers());
    ASSERT_TRUE(afterwards == results) << step;
  }
}

TYPED_TEST(Batches, CopyAnEpisode) {
  for (int steps = 0; steps < 12; ++steps) {
    auto batch = TypeParam::batch({.games = 70, .step_limit = 13});
    for (int step = 0; step < steps; ++step) batch.step(some_actions(batch, 0, step), {});
    batch.copy(2, 69);
    batch.copy(2, 2);
    StepResults results(batch);
    batch.observe(results.buffers());
    EXPECT_EQ(batch.board(69), batch.board(2));
    for (int step = steps; results.terminated[2] + results.truncated[2] == 0; ++step) {
      ASSERT_TRUE(results.of(69) == results.of(2)) << steps;
      std::vector<std::int32_t> actions = some_actions(batch, 0, step);
      actions[69] = actions[2];
      batch.step(actions, results.buffers());
    }
    ASSERT_TRUE(results.of(69) == results.of(2)) << steps;
  }
}

TYPED_TEST(Batches, RefuseAWrongArgumentAndChangeNothing) {
  auto batch = TypeParam::batch({.games = 3, .seed = 7, .step_limit = 5});
  StepResults results(batch);
  const int count = batch.spaces().actions;
  const auto step = [&](std::vector<std::int32_t> actions, const StepBuffers& buffers) {
    return [&batch, actions = std::move(actions), buffers] { batch.step(actions, buffers); };
  };
  EXPECT_THAT(step({0, 1, count}, results.buffers()), is_refused_with("game 2 has the action"));
  EXPECT_THAT(step({0, -1, 0}, results.buffers()), is_refused_with("game 1 has the action -1"));
  EXPECT_THAT(step({0, 1}, results.buffers()), is_refused_with("actions has 2 items"));
  const auto cut = [&](auto member, const char* name) {
    for (const std::size_t left : {0, 2}) {
      StepBuffers buffers = results.buffers();
      buffers.*member = (buffers.*member).first(left);
      EXPECT_THAT(step({0, 1, 2}, buffers), is_refused_with(name));
      EXPECT_THAT([&] { batch.observe(buffers); }, is_refused_with(name));
    }
  };
  cut(&StepBuffers::observations, "observations");
  cut(&StepBuffers::masks, "masks");
  cut(&StepBuffers::rewards, "rewards");
  cut(&StepBuffers::terminated, "terminated");
  cut(&StepBuffers::truncated, "truncated");
  cut(&StepBuffers::refusals, "refusals");
  EXPECT_THAT([&] { batch.deal(3, 0); }, is_refused_with("no game 3 among 3"));
  EXPECT_THAT([&] { batch.deal(0, 20); }, is_refused_with("no pool item 20"));
  EXPECT_THAT([&] { batch.copy(0, 3); }, is_refused_with("no game 3"));
  EXPECT_THAT([&] { batch.copy(3, 0); }, is_refused_with("no game 3"));
  EXPECT_THAT([&] { return batch.board(3); }, is_refused_with("no game 3"));
  EXPECT_THAT([&] { return batch.action(-1); }, is_refused_with("no action -1"));
  EXPECT_TRUE(results == StepResults(batch));
  EXPECT_TRUE(play(batch) == this->history(3, 7));
}

TYPED_TEST(Batches, RefuseWrongOptions) {
  EXPECT_THAT([] { TypeParam::batch({.games = 0}); }, is_refused_with("games"));
  EXPECT_THAT([] { TypeParam::batch({.games = SIZE_MAX}); }, is_refused_with("games"));
  EXPECT_THAT([] { TypeParam::batch({.step_limit = 0}); }, is_refused_with("step limit"));
  using Batch = decltype(TypeParam::batch({}));
  EXPECT_THAT([] { Batch({}, {}); }, is_refused_with("pool"));
  EXPECT_THAT([] { detail::Episodes({}, SIZE_MAX, {}); }, is_refused_with("pool"));
}

TEST(LaserBatch, ShowsABoardInItsBorderAndEarnsTheRewardsGiven) {
  const std::array pool{laser::board_of({".#", ".T"}, {{-1, 0}, Heading::down})};
  laser::GameBatch batch(pool, {.rewards = {.solved = 5, .accepted = -1, .refused = -2}});
  StepResults results(batch);
  batch.observe(results.buffers());
  EXPECT_THAT(results.observations,
              ElementsAre(12, 10, 12, 12, 12, 1, 6, 12, 12, 1, 7, 12, 12, 12, 12, 12));
  EXPECT_THAT(results.masks, ElementsAre(1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0));
  std::vector<float> rewards;
  for (const std::int32_t action : {4, 8, 10, 0}) {
    batch.step({&action, 1}, results.buffers());
    rewards.push_back(results.rewards[0]);
  }
  EXPECT_THAT(rewards, ElementsAre(-2, -1, 5, 0));
}

TEST(LaserBatch, ASmallerBoardsSourceAndTargetOutsideItAreOutOfBounds) {
  const std::array pool{laser::board_of({"."}, {{0, 1}, Heading::left}, Position{1, 0}),
                        laser::board_of({"#T", ".."}, {{0, -1}, Heading::right})};
  laser::GameBatch batch(pool, {});
  batch.deal(0, 0);
  StepResults results(batch);
  for (std::int32_t action = 4; action < 16; ++action) {
    batch.step({&action, 1}, results.buffers());
    EXPECT_EQ(results.refusals[0], static_cast<int>(Refusal::out_of_bounds)) << action;
  }
}

TEST(LaserBatch, TakesNoSolvedBoard) {
  const Ray source{{0, -1}, Heading::right};
  const std::array pool{laser::board_of({"#T"}, source), laser::board_of({".T"}, source)};
  EXPECT_THAT([&] { laser::GameBatch(pool, {}); }, is_refused_with("board 1 of the pool"));
}

TEST(ReflectionBatch, ShowsNothingOfTheAnswerButWhatAPlayerIsTold) {
  Random random(1);
  const reflection::Board answer = reflection::generate(random, {}).value().answer;
  const std::array careless{reflection::Puzzle{answer, trace(answer), {}}};
  const reflection::GameBatch batch(careless, {});
  EXPECT_EQ(batch.board(0), answer.cleared());
  EXPECT_EQ(batch.spaces().actions, 297);
  EXPECT_EQ(batch.spaces().observation_bytes, 144);
}

TEST(ReflectionBatch, TakesNoCluesOfAnotherSize) {
  const std::array pool{reflection::Puzzle{{}, reflection::Clues(5), {}}};
  EXPECT_THAT([&] { reflection::GameBatch(pool, {}); }, is_refused_with("puzzle 0 of the pool"));
}

}  // namespace
}  // namespace beamcheck
