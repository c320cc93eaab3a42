#include "beamcheck/reflection/game.hpp"

#include <climits>
#include <stdexcept>

#include "engine/optics/piece_rules.hpp"
#include "engine/reflection/test_support.hpp"

namespace beamcheck::reflection {
namespace {

class ReflectionGame : public testing::Test {
 protected:
  void play(const std::vector<Action>& actions) {
    for (const Action& action : actions) ASSERT_TRUE(game.apply(action));
  }

  void expect_refusal(const Action& action, Refusal refusal, std::string_view words) {
    const Game before = game;
    const auto outcome = game.apply(action);
    ASSERT_FALSE(outcome) << words;
    EXPECT_EQ(outcome.error(), refusal) << words;
    EXPECT_EQ(game, before);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, std::string(words), game.explain(action, refusal));
  }

  Board answer = drawn({"@@..", "....", "...O", "...."});
  Game game{Puzzle::of(answer)};
};

TEST_F(ReflectionGame, RefusesCluesForAnotherSize) {
  EXPECT_THROW(Game({answer, Clues(5), std::nullopt}), std::invalid_argument);
}

TEST_F(ReflectionGame, ATapPlacesOrRemoves) {
  std::string placed;
  for (int digit = 0; digit < icon_kinds; ++digit) {
    play({Action::tap({1, 2}, digit)});
    placed += glyph(game.board()[{1, 2}]);
    play({Action::tap({1, 2}, 3)});
    EXPECT_EQ(game.board(), answer.cleared());
  }
  EXPECT_EQ(placed, "/\\|-#OL7JF");
}

TEST_F(ReflectionGame, AHoldLocksOrUnlocks) {
  play({Action::hold({3, 0}), Action::hold({1, 1}), Action::hold({0, 3}), Action::hold({1, 1})});
  EXPECT_EQ(game.locked(), (std::vector<Position>{{0, 3}, {3, 0}}));
}

TEST_F(ReflectionGame, AWrongBoardIsAStrikeThatOutlastsAReset) {
  play({Action::tap({2, 3}, 4), Action::hold({2, 3})});
  std::string wrong;
  const EdgeSet edges = game.apply(Action::submit()).value().wrong_edges.value();
  for (const Edge edge : edges.list()) wrong += name(edge);
  EXPECT_EQ(wrong, "TDBDL3R3");
  EXPECT_EQ(game.apply(Action::probe(edge_named("TD")))->probe, Clue::parse("Y5"));

  play({Action::reset()});
  EXPECT_EQ(game.board(), answer.cleared());
  EXPECT_TRUE(game.locked().empty());
  EXPECT_EQ(game.strikes(), 1);
  EXPECT_EQ(name(game.phase()), "playing");
}

TEST_F(ReflectionGame, AnyBoardWithTheCluesDisarms) {
  game = Game(Puzzle::of(drawn({"####", "#..#", "#..#", "####"})));
  play(moves_to_submit(drawn({"####", "#O/#", "#..#", "####"})));
  EXPECT_EQ(name(game.phase()), "disarmed");
  EXPECT_EQ(game.strikes(), 0);
}

TEST_F(ReflectionGame, RefusesInOrderAndSaysWhy) {
  using enum Refusal;
  play({Action::hold({1, 1})});
  expect_refusal(Action::tap({9, 9}, 10), malformed_action, "a digit from 0 to 9");
  expect_refusal(Action::tap({0, 4}, 0), out_of_bounds, "rows 0 to 3 and cols 0 to 3");
  expect_refusal(Action::hold({INT_MIN, INT_MAX}), out_of_bounds,
                 "a huge negative row, a huge col");
  expect_refusal(Action::probe(edge_named("TE")), out_of_bounds, "probe TE");
  expect_refusal(Action::probe(edge_named("ta")), out_of_bounds, "TA to TD, BA to BD, L1 to L4");
  expect_refusal(Action::tap({0, 0}, 0), warp, "holds a warp");
  expect_refusal(Action::hold({0, 1}), warp, "hold at row 0, col 1");
  expect_refusal(Action::tap({1, 1}, 0), locked, "unlock it first");

  play(moves_to_submit(answer));
  expect_refusal(Action::tap({1, 2}, -1), malformed_action, "malformed");
  expect_refusal(Action::hold({9, 9}), game_over, "disarmed");
  expect_refusal(Action::submit(), game_over, "Cannot submit");
  expect_refusal(Action::reset(), game_over, "Cannot reset");
  expect_refusal(Action::probe(edge_named("L5")), out_of_bounds, "no such edge");
}

TEST_F(ReflectionGame, ListsTheLegalActionsInOrder) {
  std::vector<Action> probes;
  for (const Edge edge : edges_of(4)) probes.push_back(Action::probe(edge));

  play({Action::hold({0, 2})});
  const std::vector<Action> legal = game.legal_actions();
  ASSERT_EQ(legal.size(), 1 + 13 * 11 + probes.size() + 2);
  EXPECT_EQ(legal[0], Action::hold({0, 2}));
  EXPECT_EQ(legal[1], Action::tap({0, 3}, 0));
  EXPECT_EQ(legal[11], Action::hold({0, 3}));
  EXPECT_EQ(std::vector(legal.end() - 18, legal.end() - 2), probes);
  EXPECT_EQ(legal.back(), Action::reset());

  play(moves_to_submit(answer));
  EXPECT_EQ(game.legal_actions(), probes);
}

TEST_F(ReflectionGame, ResumesAsItWas) {
  for (const Action& action : {Action::submit(), Action::hold({3, 0}), Action::tap({2, 3}, 5),
                               Action::hold({2, 3}), Action::submit()}) {
    play({action});
    const Progress progress{game.board(), game.locked(), game.strikes(), game.phase()};
    EXPECT_EQ(Game::resume(Puzzle::of(answer), progress).value(), game);
  }
  EXPECT_TRUE(game.over());
}

TEST_F(ReflectionGame, DoesNotResumeFromAContradiction) {
  const std::vector<std::pair<Progress, std::string>> cases{
      {{Board(), {}}, "size and warps"},
      {{answer, {}, -1}, "strikes"},
      {{answer, {}, max_resumed_count + 1}, "strikes"},
      {{answer, {{0, 1}}}, "row 0, col 1 cannot be locked"},
      {{answer, {{4, 0}}}, "row 4, col 0 cannot be locked"},
      {{answer, {{1, 1}, {1, 1}}}, "twice"},
      {{answer.cleared(), {}, 0, Phase::disarmed}, "does not give the clues"},
  };
  for (const auto& [progress, words] : cases) {
    const auto resumed = Game::resume(Puzzle::of(answer), progress);
    ASSERT_FALSE(resumed) << words;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, resumed.error());
  }
}

}  // namespace
}  // namespace beamcheck::reflection
