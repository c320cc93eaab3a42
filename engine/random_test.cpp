#include "beamcheck/random.hpp"

#include <gtest/gtest.h>

#include <array>
#include <set>

namespace beamcheck {
namespace {

TEST(Random, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdaf);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4);
  EXPECT_EQ(random.next(), 0x06c45d188009454f);
}

TEST(Random, ShufflesIntoEveryOrder) {
  Random random(1);
  std::set<std::array<int, 4>> orders;
  for (int round = 0; round < 500; ++round) {
    std::array items{0, 1, 2, 3};
    random.shuffle(items);
    orders.insert(items);
  }
  EXPECT_EQ(orders.size(), 24U);
}

}  // namespace
}  // namespace beamcheck
