#include <gtest/gtest.h>

#include <cstdlib>
#include <new>
#include <tuple>

#include "beamcheck/laser/generator.hpp"
#include "beamcheck/reflection/generator.hpp"
#include "engine/laser/random_action.hpp"
#include "engine/reflection/random_action.hpp"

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

namespace beamcheck::laser {
namespace {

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
