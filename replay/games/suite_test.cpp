#include "replay/games/suite.hpp"

#include <gtest/gtest.h>

#include <initializer_list>

#include "replay/games/game_signs.hpp"

namespace beamcheck {
namespace {

SharedSetup builtin_levels_numbered(std::initializer_list<int> numbers) {
  laser::Levels levels;
  for (const int number : numbers) levels.push_back(laser::builtin_levels()[number]);
  return share(std::move(levels));
}

TEST(Suite, FindsSetsByTheirFirstLevels) {
  Suite suite;
  for (const auto numbers : {std::initializer_list<int>{0, 1}, {0}, {2, 3}})
    suite.add(builtin_levels_numbered(numbers));
  const auto matching = [&](std::initializer_list<int> numbers) {
    const auto [exact, longer, are_several] =
        suite.matching(ids_of(*builtin_levels_numbered(numbers)).levels);
    return std::tuple(exact ? static_cast<int>(exact->number) : -1,
                      longer ? static_cast<int>(longer->number) : -1, are_several);
  };
  EXPECT_EQ(matching({0}), std::tuple(1, 0, true));
  EXPECT_EQ(matching({0, 1}), std::tuple(0, -1, false));
  EXPECT_EQ(matching({2}), std::tuple(-1, 2, false));
  EXPECT_EQ(matching({3}), std::tuple(-1, -1, false));
}

TEST(Suite, ARepeatedSetIsDealtAgainButCountsOnce) {
  Suite suite;
  suite.add(builtin_levels_numbered({0}), "easy");
  EXPECT_EQ(suite.outline(), nullptr);
  suite.add(builtin_levels_numbered({1}), "easy");
  suite.add(builtin_levels_numbered({0}), "hard");
  EXPECT_EQ(suite.size(), 3U);
  EXPECT_EQ(suite.set_for(2).number, 0U);
  EXPECT_EQ(suite.set_for(4).number, 1U);
  EXPECT_EQ(suite.outline()->sets, 2U);
  EXPECT_EQ(suite.outline()->tiers, (std::map<std::string, std::size_t>{{"easy", 2}}));
}

TEST(GameSigns, AreReadFromTextThatIsNoJson) {
  const auto seen_in = [](std::string text) {
    json::Record record;
    record.remains = std::move(text);
    return game_seen_in({&record, 1});
  };
  EXPECT_EQ(seen_in(R"({"steps": [{"action": {"type": "place", "ro)"), GameKind::laser_reflect);
  EXPECT_EQ(seen_in(R"({"puzzle": {"bo)"), GameKind::reflection);
  EXPECT_EQ(seen_in(R"({"game": "reflection", ")"), GameKind::reflection);
  EXPECT_EQ(seen_in(R"({"id": "levels", "puzzle": 3, "type":)"), std::nullopt);
  EXPECT_EQ(seen_in(R"({"levels": [], "steps": [{"type": "submit"})"), std::nullopt);
}

}  // namespace
}  // namespace beamcheck
