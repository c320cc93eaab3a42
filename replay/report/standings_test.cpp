#include "replay/report/standings.hpp"

#include <gtest/gtest.h>

#include <string>

#include "replay/verify/test_support.hpp"

namespace beamcheck {
namespace {

Standings one_run_of_each_game() {
  Leaderboard leaderboard;
  leaderboard.add(entry_of(test::finished_run("ann", 3)));
  leaderboard.add(entry_of(test::finished_run("bob", 4, test::slash_puzzle())));
  return leaderboard.standings();
}

TEST(Standings, EachGameFillsItsOwnColumn) {
  const json::Document rows = to_json(one_run_of_each_game());
  EXPECT_EQ(rows.at(0).at("meanExcess"), 2.0);
  EXPECT_EQ(rows.at(0).at("meanStrikes"), nullptr);
  EXPECT_EQ(rows.at(1).at("meanExcess"), nullptr);
  EXPECT_EQ(rows.at(1).at("meanStrikes"), 4.0);
}

TEST(Standings, CsvHasAHeadingUnlessItIsEmpty) {
  const std::string csv = to_csv(one_run_of_each_game());
  EXPECT_TRUE(csv.starts_with("game,agent,group,rank,attempts,pass,")) << csv;
  EXPECT_NE(csv.find("\r\nreflection,bob,1,1,1,1,"), std::string::npos) << csv;
  EXPECT_EQ(to_csv({}), "");
}

TEST(Standings, TextIsAnAlignedTable) {
  EXPECT_EQ(to_text(Standings{one_run_of_each_game().back()}),
            "\nreflection\n"
            "  rank  agent  attempts  pass  mismatch  unmet  unreadable  complete (95%)  levels  "
            "strikes  checked  refused\n"
            "  1     bob    1         1     0         0      0           100% (21-100)   -       "
            "4.00     0\n");
}

}  // namespace
}  // namespace beamcheck
