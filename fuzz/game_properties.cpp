#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <climits>

#include "engine/laser/generator.hpp"
#include "fuzz/generators.hpp"

namespace beamcheck::fuzz {
namespace {

using namespace laser;

/// The rules' table of refusals, row by row, read off the glyphs. Empty if the action is legal.
std::string_view expected_refusal(const Game& game, const Action& action) {
  if (game.phase() == Phase::finished) return "game_over";
  if (action.type == Action::Type::next_level) {
    return game.phase() == Phase::playing ? "not_solved" : "";
  }
  if (game.phase() == Phase::solved) return "level_solved";
  const std::vector<std::string> rows = rows_of(game.board().glyphs());
  const auto [row, col] = action.at;
  if (row < 0 || row >= std::ssize(rows) || col < 0 || col >= std::ssize(rows[0])) {
    return "out_of_bounds";
  }
  const char cell = rows[row][col];
  const bool players = cell == '/' || cell == '\\';
  if (cell == '{' || cell == '}') return "fixed_mirror";
  if (action.type != Action::Type::place) return players ? "" : "no_mirror";
  if (cell == '#') return "wall";
  if (cell == 'T') return "target";
  if (cell == 'S') return "source";
  return players ? "occupied" : "";
}

/// A run of two levels, some way in.
Game any_game() {
  Game game(Levels{{"", *boards(5)}, {"", *boards(5)}});
  Random random(*rc::gen::arbitrary<std::uint64_t>());
  for (int steps = *between(0, 12); steps > 0; --steps) game.apply(random_action(random, game));
  return game;
}

/// Every action in the grid, just outside it and as far away as can be.
std::vector<Action> every_action(Size size) {
  const auto coordinates = [](int count) {
    std::vector<int> values{INT_MIN};
    for (int value = -1; value <= count; ++value) values.push_back(value);
    values.push_back(INT_MAX);
    return values;
  };
  std::vector<Action> actions{Action::next_level()};
  for (const int row : coordinates(size.rows)) {
    for (const int col : coordinates(size.cols)) {
      std::ranges::copy(edits_at({row, col}), std::back_inserter(actions));
    }
  }
  return actions;
}

RC_GTEST_PROP(Game, AnIllegalActionGetsItsCodeAndChangesNothing, ()) {
  const Game before = any_game();
  for (const Action& action : every_action(before.board().size())) {
    Game game = before;
    const auto outcome = game.apply(action);
    RC_ASSERT((outcome ? "" : name(outcome.error())) == expected_refusal(before, action));
    RC_ASSERT((game != before) == outcome.has_value());
    if (!outcome) RC_ASSERT(game.explain(action, outcome.error()).starts_with("Cannot "));
  }
}

RC_GTEST_PROP(Game, TheLegalActionsAreThoseThatAreAccepted, ()) {
  const Game game = any_game();
  std::vector<Action> accepted = every_action(game.board().size());
  std::erase_if(accepted, [&](const Action& action) { return !Game(game).apply(action); });
  RC_ASSERT(game.legal_actions() == accepted);
}

}  // namespace
}  // namespace beamcheck::fuzz
