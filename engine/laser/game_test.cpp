#include "beamcheck/laser/game.hpp"

#include <gtest/gtest.h>

#include <climits>
#include <stdexcept>

#include "engine/laser/edits.hpp"
#include "engine/laser/test_boards.hpp"

namespace beamcheck::laser {
namespace {

constexpr Action slash_at(int row, int col) { return Action::place({row, col}, Mirror::slash); }

/// Has a cell of each kind, and is solved by `winning_move`.
Board sampler() { return board_of({"#T{", "S./"}, {{1, 0}, Heading::right}); }
constexpr Action winning_move = slash_at(1, 1);

void expect_refusal(Game game, const Action& action, std::string_view code,
                    std::string_view message) {
  const Game before = game;
  const auto outcome = game.apply(action);
  ASSERT_FALSE(outcome) << code;
  EXPECT_EQ(name(outcome.error()), code);
  EXPECT_EQ(game, before);
  const std::string explanation = game.explain(action, outcome.error());
  EXPECT_NE(explanation.find(message), std::string::npos) << explanation;
}

TEST(Game, NeedsALevel) { EXPECT_THROW(Game{Levels{}}, std::invalid_argument); }

TEST(Game, ExplainsAMalformedActionWithoutNamingIt) {
  EXPECT_TRUE(game_of(sampler())
                  .explain(winning_move, Refusal::malformed_action)
                  .starts_with("Cannot do that: the action is malformed. Use place"));
}

TEST(Game, RefusesByWhatTheCellHolds) {
  const Game game = game_of(sampler());
  expect_refusal(game, slash_at(0, 0), "wall",
                 "Cannot place / at row 0, col 0: the cell holds a wall. Mirrors go on empty");
  expect_refusal(game, slash_at(0, 1), "target", "holds the target");
  expect_refusal(game, slash_at(1, 0), "source", "holds the source");
  expect_refusal(game, slash_at(1, 2), "occupied", "holds your / mirror. Use rotate");
  expect_refusal(game, Action::rotate({1, 1}), "no_mirror", "holds nothing. Use place");
  expect_refusal(game, Action::remove({0, 0}), "no_mirror", "Only a mirror that you placed");
  for (const Action& edit : edits_at({0, 2})) {
    expect_refusal(game, edit, "fixed_mirror", "holds a fixed / mirror");
  }
}

TEST(Game, RefusesACellOutsideTheGrid) {
  const Game game = game_of(sampler());
  expect_refusal(game, slash_at(2, 0), "out_of_bounds", "rows 0 to 1 and cols 0 to 2");
  expect_refusal(game, slash_at(INT_MAX, INT_MIN), "out_of_bounds",
                 "at a huge row, a huge negative col:");
}

TEST(Game, RefusesByPhaseBeforeAnythingElse) {
  Game game = game_of(sampler());
  expect_refusal(game, Action::next_level(), "not_solved", "target at row 0, col 1");
  ASSERT_TRUE(game.apply(winning_move));
  expect_refusal(game, slash_at(9, 9), "level_solved", "Use next_level");
  ASSERT_TRUE(game.apply(Action::next_level()));
  expect_refusal(game, slash_at(9, 9), "game_over", "a score of 1");
  expect_refusal(game, Action::next_level(), "game_over", "finished");
}

TEST(Game, ListsLegalActionsInOrder) {
  Game game = game_of(sampler());
  EXPECT_EQ(game.legal_actions(),
            (std::vector{slash_at(1, 1), Action::place({1, 1}, Mirror::backslash),
                         Action::rotate({1, 2}), Action::remove({1, 2})}));
  ASSERT_TRUE(game.apply(winning_move));
  EXPECT_EQ(game.legal_actions(), std::vector{Action::next_level()});
  ASSERT_TRUE(game.apply(Action::next_level()));
  EXPECT_TRUE(game.legal_actions().empty());
}

TEST(Game, ScoresEachLevelAsItIsSolved) {
  const Board solved_on_load = board_of({"T"}, {{0, -1}, Heading::right});
  Game game(Levels{{"", sampler()}, {"", solved_on_load}, {"", sampler()}});
  const auto after = [&](const Action& action) {
    EXPECT_TRUE(game.apply(action));
    return std::tuple(game.level(), name(game.phase()), game.edits(), game.score());
  };
  EXPECT_EQ(after(Action::rotate({1, 2})), std::tuple(0, "playing", 1, 0));
  EXPECT_EQ(game.board()[(Position{1, 2})], Cell::backslash);
  EXPECT_EQ(after(Action::remove({1, 2})), std::tuple(0, "playing", 2, 0));
  EXPECT_EQ(after(winning_move), std::tuple(0, "solved", 3, 3));
  EXPECT_EQ(after(Action::next_level()), std::tuple(1, "solved", 0, 3));
  EXPECT_EQ(after(Action::next_level()), std::tuple(2, "playing", 0, 3));
  EXPECT_EQ(after(winning_move), std::tuple(2, "solved", 1, 4));
  EXPECT_EQ(after(Action::next_level()), std::tuple(2, "finished", 1, 4));
  EXPECT_EQ(game.beam(), (Beam{BeamEnd::target, 2}));
}

Progress progress_of(const Game& game) {
  return {game.level(), game.edits(), game.score(), game.phase(), game.board().glyphs()};
}

TEST(Game, ResumesFromEveryStateOfARun) {
  const Levels levels(3, {"", board_of({".T", ".."}, {{1, -1}, Heading::right})});
  Random random(1);
  for (Game game(levels); !game.over();) {
    Game resumed = Game::resume(levels, progress_of(game)).value();
    ASSERT_EQ(resumed, game);
    ASSERT_EQ(resumed.beam(), game.beam());
    const std::vector<Action> legal = game.legal_actions();
    ASSERT_EQ(resumed.legal_actions(), legal);
    const Action action = random.pick(legal);
    ASSERT_EQ(resumed.apply(action), game.apply(action));
    resumed = Game::resume(levels, progress_of(resumed)).value();
    ASSERT_EQ(resumed.board(), game.board());
    ASSERT_EQ(std::tuple(resumed.level(), resumed.edits(), resumed.score(), resumed.phase()),
              std::tuple(game.level(), game.edits(), game.score(), game.phase()));
  }
}

TEST(Game, IsEqualOnlyWithTheSameLevelsAndProgress) {
  const Level open{"", board_of({"..T", "..."}, {{1, -1}, Heading::right})};
  const Level walled{"", board_of({"#.T", "..."}, {{1, -1}, Heading::right})};
  const auto after = [](const Levels& levels, const std::vector<Action>& actions) {
    Game game(levels);
    for (const Action& action : actions) EXPECT_TRUE(game.apply(action));
    return game;
  };
  const std::vector one_way{slash_at(0, 1), slash_at(1, 2), Action::next_level()};
  const std::vector other_way{slash_at(0, 1), slash_at(1, 1), Action::next_level()};
  const Game game = after({open, open, open}, one_way);
  EXPECT_EQ(game, after({open, open, open}, other_way));
  EXPECT_NE(game, after({walled, open, open}, one_way));
  EXPECT_NE(game, after({open, walled, open}, one_way));
  EXPECT_NE(game, after({open, open, walled}, one_way));
  EXPECT_NE(game, after({open, open}, one_way));
  EXPECT_NE(game, after({open, open, open}, {slash_at(1, 2), Action::next_level()}));
  EXPECT_NE(after({open}, {slash_at(0, 0)}), after({open}, {slash_at(0, 1)}));
}

TEST(Game, IsNotEqualIfALevelThatWasPassedDiffers) {
  const auto past = [](const Board& first) {
    Game game({{"", first}, {"", sampler()}});
    EXPECT_TRUE(game.apply(Action::next_level()));
    return game;
  };
  const Ray source{{0, -1}, Heading::right};
  const Game game = past(board_of({".."}, source, Position{0, 2}));
  for (const Board& other : {board_of({"..", ".."}, source, Position{0, 2}),
                             board_of({".."}, {{0, 0}, Heading::right}, Position{0, 2}),
                             board_of({".."}, source, Position{0, 1})})
    EXPECT_NE(game, past(other)) << other;
  EXPECT_NE(past(board_of({"T."}, source)), past(board_of({"T#"}, source)));
  EXPECT_NE(past(board_of({"T#"}, source)), past(board_of({"T."}, source)));
}

TEST(Game, DoesNotResumeFromAContradiction) {
  const Ray source{{1, -1}, Heading::right};
  const auto drawn = [&](const char* bottom) { return board_of({".T", bottom}, source); };
  const Board lit = board_of({"..", ".T"}, source);
  const Levels levels{{"", drawn("..")}, {"", lit}, {"", drawn("..")}};
  const Picture empty = drawn("..").glyphs();
  const Picture won = drawn("./").glyphs();
  using enum Phase;
  const std::vector<std::pair<Progress, std::string>> cases{
      {{-1, 0, 0, playing, empty}, "from 0 to 2"},
      {{3, 0, 0, playing, empty}, "from 0 to 2"},
      {{0, 1, 1, finished, won}, "last level"},
      {{1, 2, 3, solved, lit.glyphs()}, "loads solved"},
      {{0, 0, 0, playing, {}}, "rows 0 to 1"},
      {{0, 0, 0, playing, drawn(".#").glyphs()}, "'#' at row 1, col 1"},
      {{0, 0, 0, playing, drawn("##").glyphs()}, "'#' at row 1, col 0"},
      {{0, 1, 0, playing, won}, "phase"},
      {{0, 0, 0, solved, empty}, "phase"},
      {{0, -1, 0, playing, empty}, "from 0 to 1000000000"},
      {{2, 0, max_resumed_count + 1, playing, empty}, "from 0 to 1000000000"},
      {{0, 0, 0, solved, won}, "0 edits cannot leave 1 mirror"},
      {{0, 1, 0, playing, empty}, "1 edit cannot leave 0 mirrors"},
      {{0, 1, 2, solved, won}, "sum"},
      {{2, 3, 2, solved, won}, "sum"},
  };
  for (const auto& [progress, words] : cases) {
    const auto game = Game::resume(levels, progress);
    ASSERT_FALSE(game) << words;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, game.error());
  }
  EXPECT_TRUE(Game::resume(levels, {2, 0, max_resumed_count, playing, empty}));
}

}  // namespace
}  // namespace beamcheck::laser
