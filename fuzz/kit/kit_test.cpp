#include <gtest/gtest.h>

#include "beamcheck/fuzz.h"
#include "beamcheck/fuzz.hpp"

namespace beamcheck::fuzz {
namespace {

template <class Case>
std::optional<Failure> first_failure(const Check<Case>& check) {
  Dealer<Case> dealer(1, check.support);
  for (int count = 0; count < 100; ++count) {
    if (auto failure = find_failure(check, dealer.next())) return failure;
  }
  return std::nullopt;
}

laser::Beam true_beam(const LaserLevel& level) { return parse_level(level)->trace(); }

reflection::Clue true_clue(const Picture& board, reflection::Edge edge) {
  return trace(*parse_answer(board))[edge];
}

template <int most_levels>
class LaserGame {
 public:
  explicit LaserGame(const std::vector<LaserLevel>& levels) : game_(start_of({levels, {}})) {}

  [[nodiscard]] LaserState state() const {
    return {{},
            {},
            std::min(game_.level(), most_levels - 1),
            game_.phase(),
            game_.edits(),
            game_.score(),
            game_.beam().end,
            game_.beam().length,
            game_.board().draw()};
  }

  LaserState apply(const laser::Action& action) {
    const auto result = game_.apply(action);
    LaserState after = state();
    after.ok = result.has_value();
    if (!result) after.error = result.error();
    return after;
  }

 private:
  laser::Game game_;
};

template <int most_strikes>
class ReflectionGame {
 public:
  explicit ReflectionGame(const Picture& answer) : game_(start_of(ReflectionCase{answer, {}})) {}

  [[nodiscard]] ReflectionState state() const {
    return {.phase = game_.phase(),
            .strikes = std::min(game_.strikes(), most_strikes),
            .locked = game_.locked(),
            .board = game_.board().glyphs()};
  }

  ReflectionState apply(const reflection::Action& action) {
    const auto result = game_.apply(action);
    ReflectionState after = state();
    after.ok = result.has_value();
    if (result) after.probe = result->probe;
    if (result && result->wrong_edges) after.wrong_edges = result->wrong_edges->list();
    return after;
  }

 private:
  reflection::Game game_;
};

TEST(Kit, PassesWhatIsRight) {
  EXPECT_FALSE(first_failure(laser_tracer(true_beam)));
  EXPECT_FALSE(first_failure(reflection_tracer(true_clue)));
  EXPECT_FALSE(first_failure(laser_game<LaserGame<laser::max_levels>>()));
  EXPECT_FALSE(first_failure(reflection_game<ReflectionGame<1'000'000>>()));
}

TEST(Kit, ShrinksALongBeamToTheEnd) {
  const auto failure = first_failure(laser_tracer([](const LaserLevel& level) {
    return laser::Beam{true_beam(level).end, std::min(true_beam(level).length, 1000)};
  }));
  ASSERT_TRUE(failure);
  EXPECT_TRUE(failure->violation.starts_with("at the start: beamLength is 1000, but should be 10"))
      << failure->violation;
  EXPECT_EQ(failure->violation.find("smaller"), std::string::npos);
  EXPECT_NE(failure->transcript.find(R"("start": {"beamLength": 1000})"), std::string::npos);
}

TEST(Kit, ShrinksAProbeToItsEdge) {
  const auto failure = first_failure(reflection_tracer([](const Picture& board, auto edge) {
    return edge.index == 9 ? reflection::Clue() : true_clue(board, edge);
  }));
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->violation, R"(step 1: probe is "G0", but should be "G10")");
  EXPECT_EQ(std::ranges::count(failure->drawing, '.'), 100);
}

TEST(Kit, ShrinksAGameToTheMovesThatMatter) {
  EXPECT_EQ(first_failure(reflection_game<ReflectionGame<3>>()).value().violation,
            "step 4: strikes is 3, but should be 4");
  const Failure failure = first_failure(laser_game<LaserGame<4>>()).value();
  EXPECT_TRUE(failure.violation.ends_with("level is 3, but should be 4")) << failure.violation;
  EXPECT_EQ(std::ranges::count(failure.drawing, '\n'), 2) << failure.drawing;
}

TEST(Kit, DoesNotPassAGameThatClaimsNothing) {
  struct Silent {
    explicit Silent(const Picture& /*answer*/) {}
    static ReflectionState state() { return {}; }
    static ReflectionState apply(const reflection::Action& /*action*/) { return {}; }
  };
  EXPECT_EQ(first_failure(reflection_game<Silent>()).value().violation,
            "nothing was compared: no state has a field");
}

TEST(Kit, KeepsAFailureThatDoesNotComeAgain) {
  int calls = 0;
  const auto failure = first_failure(laser_tracer([&](const LaserLevel& level) {
    if (++calls == 1) throw std::runtime_error("once");
    return true_beam(level);
  }));
  EXPECT_EQ(failure.value().violation, "once");
}

TEST(CutRuns, FindsTheItemsThatAreNeeded) {
  std::vector<int> items(1000);
  for (int index = 0; index < 1000; ++index) items[index] = index;
  int tries = 0;
  const auto fails = [&](const std::vector<int>& rest) {
    ++tries;
    return std::ranges::count(rest, 17) + std::ranges::count(rest, 998) == 2;
  };
  EXPECT_EQ(shortened(items, fails), (std::vector{17, 998}));
  EXPECT_LT(tries, 50);
}

TEST(CHeaderDeathTest, AbortsOnAValueThatWouldWrapToTheRightOne) {
  const auto wrapped = [](const beamcheck_probe* probe) {
    return beamcheck_clue{BEAMCHECK_GREEN, probe->side + (1 << 14)};
  };
  const beamcheck_support empty_boards{6, 6, "", 1, 0, 0};
  EXPECT_DEATH(beamcheck_fuzz_reflection_tracer(wrapped, &empty_boards, nullptr, 0),
               "gives 16390 as the length");
  const auto straight = [](const beamcheck_probe* probe) {
    return beamcheck_clue{BEAMCHECK_GREEN, probe->side};
  };
  EXPECT_EQ(beamcheck_fuzz_reflection_tracer(straight, &empty_boards, nullptr, 0), 0);
}

}  // namespace
}  // namespace beamcheck::fuzz
