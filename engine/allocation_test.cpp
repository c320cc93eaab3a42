#include <gtest/gtest.h>

#include <cstdlib>
#include <new>
#include <tuple>

#include "beamcheck/laser/game_batch.hpp"
#include "beamcheck/laser/generator.hpp"
#include "beamcheck/reflection/game_batch.hpp"
#include "beamcheck/reflection/generator.hpp"
#include "engine/laser/random_action.hpp"
#include "engine/reflection/random_action.hpp"
#include "engine/test_batches.hpp"

namespace {
int allocations = 0;
}

// Not inlined, or g++ sees `free` meet `new` and warns of a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace beamcheck {
namespace {

/// Takes a copy, which may have less room to spare than its original.
void expect_no_step_allocates(auto batch) {
  StepResults results(batch);
  std::vector<std::int32_t> actions(batch.size());
  Random random(1);
  const int before = allocations;
  int ended = 0;
  for (int step = 0; step < 200; ++step) {
    for (std::int32_t& action : actions) action = random.below(batch.spaces().actions);
    batch.step(actions, step % 2 == 0 ? results.buffers() : StepBuffers{});
    ended += results.truncated[0];
  }
  EXPECT_EQ(allocations, before);
  EXPECT_GT(ended, 0);
}

}  // namespace
}  // namespace beamcheck

namespace beamcheck::laser {
namespace {

TEST(LaserBatch, NoStepAllocates) {
  Random random(1);
  for (const int side : {8, 16, 30}) {
    const std::array pool{generate(random, {4, 4}, 2).value(),
                          generate(random, {side, side}, 2).value()};
    const GameBatch batch(pool, {.games = 70, .step_limit = 8});
    expect_no_step_allocates(batch);
  }
}

TEST(Game, NoStepAllocates) {
  const Levels& levels = builtin_levels();
  const int at_first = allocations;
  Game game(levels);
  ASSERT_GT(allocations, at_first) << "allocations are not being counted";

  Random random(1);
  for (int step = 0; step < 10'000 && !game.over(); ++step) {
    const Action action = random_action(random, game);
    const int before = allocations;
    std::ignore = game.apply(action);
    ASSERT_EQ(allocations, before) << "step " << step;
  }
  EXPECT_TRUE(game.over());
}

}  // namespace
}  // namespace beamcheck::laser

namespace beamcheck::reflection {
namespace {

TEST(ReflectionBatch, NoStepAllocates) {
  Random random(1);
  const std::array pool{Puzzle::of(generate(random, {}).value().answer),
                        Puzzle::of(generate(random, {.side = 4}).value().answer)};
  const GameBatch batch(pool, {.games = 70, .step_limit = 8});
  expect_no_step_allocates(batch);
}

TEST(ReflectionGame, NoStepAllocates) {
  Random random(1);
  Game game(Puzzle::of(generate(random, {.side = max_side}).value().answer));
  const int before = allocations;
  for (int step = 0; step < 10'000; ++step) std::ignore = game.apply(random_action(random, game));
  EXPECT_EQ(allocations, before);
  EXPECT_GT(game.strikes(), 0);
}

}  // namespace
}  // namespace beamcheck::reflection
