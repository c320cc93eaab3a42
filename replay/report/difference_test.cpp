#include "replay/report/difference.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace beamcheck {
namespace {

std::string drawn(const char* field, const char* claimed, const char* actual) {
  return draw_differences({{field, json::Document::parse(claimed), json::Document::parse(actual)}},
                          {});
}

TEST(Difference, ShowsBothValues) {
  EXPECT_EQ(drawn("score", "3", "4"), "  score: claimed 3, actual 4\n");
  EXPECT_EQ(drawn("error", R"("wall")", "null"), "  error: claimed \"wall\", actual absent\n");
}

TEST(Difference, MarksTheCellsInWhichBoardsDiffer) {
  EXPECT_EQ(drawn("board", R"(["*.#"])", R"(["**#", "T.."])"),
            "  board is false: it has 1 row, not 2\n"
            "    row  claimed  actual   differs\n"
            "      0  *.#      **#      .^.\n"
            "      1           T..      ^^^\n");
}

TEST(Difference, ListsOnlyTheActionsThatDiffer) {
  EXPECT_EQ(drawn("legalActions", R"([{"a":1,"b":2}, {"c":3}])", R"([{"b":2,"a":1}])"),
            "  legalActions wrongly has {\"c\":3}\n");
}

TEST(Difference, SaysHowListsDiffer) {
  EXPECT_EQ(drawn("locked", "[1]", "[1, 2, 3, 4, 5, 6]"),
            "  locked leaves out 2, 3, 4 and 2 more\n");
  EXPECT_EQ(drawn("locked", "[1]", "[2]"), "  locked wrongly has 1, and leaves out 2\n");
  EXPECT_EQ(drawn("locked", "[2, 1]", "[1, 2]"), "  locked is in the wrong order\n");
  EXPECT_EQ(drawn("locked", "[1, 1]", "[1]"), "  locked has an item twice\n");
}

TEST(Difference, FocusesOnTheMismatchButNotPastTheEnd) {
  Judgement verdict;
  verdict.run.steps = 5;
  EXPECT_EQ(focus_of(verdict), 5U);
  verdict.mismatch.emplace().step = 2;
  EXPECT_EQ(focus_of(verdict), 2U);
  verdict.mismatch->step = 9;
  EXPECT_EQ(focus_of(verdict), 5U);
}

}  // namespace
}  // namespace beamcheck
