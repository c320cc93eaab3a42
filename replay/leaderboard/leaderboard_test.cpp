#include "replay/leaderboard/leaderboard.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "replay/verify/test_support.hpp"

namespace beamcheck {
namespace {

using test::finished_run;

Standings standings_of(const std::vector<Judgement>& verdicts) {
  Leaderboard leaderboard;
  for (const Judgement& verdict : verdicts) leaderboard.add(entry_of(verdict));
  return leaderboard.standings();
}

std::string ranks(const Standings& standings) {
  std::string text;
  for (const Standing& one : standings)
    text += one.agent + (one.rank ? std::to_string(*one.rank) : "-");
  return text;
}

TEST(Leaderboard, RanksByExcessAndLetsEqualsShareARank) {
  const Standings standings =
      standings_of({finished_run("a", 4), finished_run("b", 1), finished_run("c", 1)});
  ASSERT_EQ(ranks(standings), "b1c1a3");
  EXPECT_EQ(standings[2].figures.excess, 3.0);
}

TEST(Leaderboard, ARunWithAFalseClaimEarnsNothing) {
  Judgement lie = finished_run("a", 1);
  lie.result = Judgement::Result::mismatch;
  const Standing standing = standings_of({lie, finished_run("a", 3)}).at(0);
  EXPECT_EQ(standing.figures.completion, 0.5);
  EXPECT_EQ(standing.figures.levels_solved, 0.5);
  EXPECT_EQ(standing.figures.excess, 2.0);
  EXPECT_NEAR(standing.figures.completion_interval.low, 0.0945, 1e-4);
  EXPECT_NEAR(standing.figures.completion_interval.high, 0.9055, 1e-4);
}

TEST(Leaderboard, DoesNotRankAnAgentAloneOnItsLevels) {
  EXPECT_EQ(ranks(standings_of({finished_run("a", 99, builtin_setup()), finished_run("b", 2),
                                finished_run("c", 1)})),
            "c1b2a-");
}

TEST(Leaderboard, GroupsAPartialRunWithTheMostPlayedLevelsThatItBegins) {
  for (const auto& [often, seldom] : {std::pair("ab", "ac"), std::pair("ac", "ab")}) {
    Leaderboard leaderboard;
    for (const auto& [agent, levels] : {std::pair("often", often), std::pair("often", often),
                                        std::pair("seldom", seldom), std::pair("partial", "a")}) {
      Entry run = entry_of(finished_run(agent, 1));
      run.level_ids = levels;
      run.is_partial = run.level_ids == "a";
      leaderboard.add(run);
    }
    EXPECT_EQ(ranks(leaderboard.standings()), "often1partial1seldom-");
  }
}

TEST(Leaderboard, ChargesAnUnreadableRunToItsOwnGameOrElseToEach) {
  const Judgement puzzle = finished_run("a", 0, test::slash_puzzle());
  Judgement unknown = puzzle;
  unknown.result = Judgement::Result::unreadable;
  unknown.run = {};
  Judgement of_laser = unknown;
  of_laser.seen_game = GameKind::laser_reflect;
  const Standings standings =
      standings_of({finished_run("a", 1), puzzle, puzzle, unknown, of_laser, of_laser});
  ASSERT_EQ(standings.size(), 2U);
  EXPECT_EQ(standings[0].attempts.outcomes.attempts, 4U);
  EXPECT_EQ(standings[1].attempts.outcomes.attempts, 3U);
}

TEST(Leaderboard, NamesAnUnlabelledAgentAfterItsFolderAndCountsRepeatedIds) {
  Judgement verdict = finished_run("", 1);
  verdict.id = 17;
  const Standing standing = standings_of({verdict, verdict, verdict}).at(0);
  EXPECT_EQ(standing.agent, "runs");
  EXPECT_EQ(standing.attempts.repeated_ids, 2U);
}

}  // namespace
}  // namespace beamcheck
