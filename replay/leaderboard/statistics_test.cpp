#include "replay/leaderboard/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <initializer_list>

#include "beamcheck/random.hpp"
#include "replay/leaderboard/figures.hpp"

namespace beamcheck::statistics {
namespace {

Sample sample_of(std::initializer_list<double> values) {
  Sample sample;
  for (const double value : values) sample.add(value);
  return sample;
}

// The expected values are SciPy's.
TEST(Statistics, AgreeWithSciPy) {
  EXPECT_NEAR(critical_t(1), 12.7062047, 1e-6);
  EXPECT_NEAR(critical_t(21), 2.0796138, 1e-6);
  EXPECT_NEAR(critical_t(29), 2.0452296, 1e-6);
  EXPECT_NEAR(critical_t(9999), 1.9602013, 1e-6);
  const Interval interval = of_mean(sample_of({1, 2, 4, 9})).value();
  EXPECT_NEAR(interval.low, -1.6632047, 1e-6);
  EXPECT_NEAR(interval.high, 9.6632047, 1e-6);
  EXPECT_FALSE(of_mean(sample_of({1})));
}

TEST(Statistics, FewerThanSixDifferencesShowNothing) {
  EXPECT_FALSE(is_above_zero(sample_of({1, 1, 1, 1, 1, 0})));
  EXPECT_TRUE(is_above_zero(sample_of({1, 1, 1, 1, 1, 1})));
  EXPECT_FALSE(is_above_zero(sample_of({-1, -1, -1, -1, -1, -1})));
}

/// Sets whose chance of success is u^power, for a uniform u.
struct World {
  std::size_t sets = 0;
  double power = 1;  ///< With 0, every set has the chance 0.5.
  std::size_t attempts = 1;

  [[nodiscard]] double true_rate() const { return power == 0 ? 0.5 : 1 / (power + 1); }
};

double uniform(Random& random) { return static_cast<double>(random.next() >> 11) * 0x1p-53; }

std::vector<double> chances_in(const World& world, Random& random) {
  std::vector<double> chances(world.sets);
  for (double& chance : chances)
    chance = world.power == 0 ? 0.5 : std::pow(uniform(random), world.power);
  return chances;
}

OutcomesBySet play(const std::vector<double>& chances, std::size_t attempts, Random& random) {
  OutcomesBySet played;
  for (std::size_t set = 0; set < chances.size(); ++set) {
    for (std::size_t i = 0; i < attempts; ++i)
      played[set] += {1, uniform(random) < chances[set] ? 1U : 0U, 0, 0};
  }
  return played;
}

double share_of_trials(const std::function<bool(Random&)>& trial) {
  constexpr int trials = 2000;
  Random random(1);
  int count = 0;
  for (int i = 0; i < trials; ++i) count += trial(random) ? 1 : 0;
  return static_cast<double>(count) / trials;
}

constexpr std::array<World, 6> worlds{
    {{30, 1, 1}, {30, 1, 10}, {30, 0, 10}, {30, 6, 10}, {10, 0.25, 5}, {100, 1, 3}}};

TEST(Statistics, TheIntervalCoversTheTrueRateHoweverOftenEachSetIsTried) {
  for (const World& world : worlds) {
    const double coverage = share_of_trials([&](Random& random) {
      const OutcomesBySet played = play(chances_in(world, random), world.attempts, random);
      const auto [low, high] = figures_by_set(played, world.sets).completion_interval;
      return low <= world.true_rate() && world.true_rate() <= high;
    });
    EXPECT_GT(coverage, 0.93) << world.sets << ' ' << world.power << ' ' << world.attempts;
    EXPECT_LT(coverage, 0.985) << world.sets << ' ' << world.power << ' ' << world.attempts;
  }
}

TEST(Statistics, EqualAgentsAreSeldomSeparatedEvenIfOneTriesMoreOften) {
  for (const World& world : worlds) {
    const double separated = share_of_trials([&](Random& random) {
      const std::vector<double> chances = chances_in(world, random);
      const OutcomesBySet first = play(chances, world.attempts, random);
      const OutcomesBySet second = play(chances, 1, random);
      return is_clearly_ahead(first, second, world.sets) ||
             is_clearly_ahead(second, first, world.sets);
    });
    EXPECT_LT(separated, 0.07) << world.sets << ' ' << world.power << ' ' << world.attempts;
  }
}

TEST(Statistics, ABetterAgentIsUsuallySeparated) {
  EXPECT_GT(share_of_trials([](Random& random) {
              return is_clearly_ahead(play(std::vector(50, 0.8), 1, random),
                                      play(std::vector(50, 0.5), 1, random), 50);
            }),
            0.8);
}

}  // namespace
}  // namespace beamcheck::statistics
