// Game steps a second, over 20,000 different games. Each is put back to its start with the clock
// stopped, and must end where it did when its moves were chosen.

#include <benchmark/benchmark.h>

#include <vector>

#include "beamcheck/laser/solver.hpp"
#include "beamcheck/reflection/generator.hpp"
#include "bench/sample_size.hpp"
#include "engine/laser/edits.hpp"
#include "engine/laser/reference_tracer.hpp"
#include "engine/laser/test_boards.hpp"
#include "engine/optics/random_position.hpp"
#include "engine/reflection/random_action.hpp"

namespace beamcheck::bench {
namespace {

constexpr std::size_t steps_a_game = 30;

template <Playable Game>
struct Plays {
  std::vector<Game> starts;
  std::vector<typename Game::Action> actions;
  std::vector<Game> ends;
};

/// Every action is an accepted edit, so every step traces. Half of them are on the beam.
Plays<laser::Game> laser_plays() {
  Plays<laser::Game> plays;
  for (Random random(1); plays.starts.size() < sample_size(20'000);) {
    laser::Game game = laser::game_of(laser::random_board(random, {8, 8}, 25, "#{}{}"));
    if (game.phase() != laser::Phase::playing) continue;
    plays.starts.push_back(game);
    while (plays.actions.size() < plays.starts.size() * steps_a_game) {
      std::vector<Position> cells{random_position(random, {8, 8})};
      if (random.one_in(2)) {
        reference_trace(game.board(), [&](Position at) { cells.push_back(at); });
      }
      const laser::Action edit = random.pick(laser::edits_at(random.pick(cells)));
      laser::Game next = game;
      if (!next.apply(edit) || next.phase() != laser::Phase::playing) continue;
      if (next.beam() != reference_trace(next.board())) throw std::logic_error("a wrong beam");
      game = next;
      plays.actions.push_back(edit);
    }
    plays.ends.push_back(game);
  }
  return plays;
}

/// A careless player's mix of taps, holds, probes and submits.
Plays<reflection::Game> reflection_plays() {
  Plays<reflection::Game> plays;
  for (Random random(1); plays.starts.size() < sample_size(20'000);) {
    reflection::Game game(reflection::Puzzle::of(reflection::generate(random, {}).value().answer));
    plays.starts.push_back(game);
    while (plays.actions.size() < plays.starts.size() * steps_a_game) {
      const reflection::Action action = random_action(random, game);
      if (game.apply(action)) plays.actions.push_back(action);
    }
    plays.ends.push_back(game);
  }
  return plays;
}

template <auto make_plays>
void steps(benchmark::State& state) {
  static const auto plays = make_plays();
  auto games = plays.starts;
  for ([[maybe_unused]] auto pass : state) {
    for (std::size_t i = 0; i < plays.actions.size(); ++i) {
      benchmark::DoNotOptimize(games[i / steps_a_game].apply(plays.actions[i]));
    }
    state.PauseTiming();
    const bool right = games == plays.ends;
    games = plays.starts;
    state.ResumeTiming();
    if (!right) return state.SkipWithError("a game ended somewhere else");
  }
  state.counters["steps"] = {static_cast<double>(plays.actions.size()),
                             benchmark::Counter::kIsIterationInvariantRate};
}

void solve_laser(benchmark::State& state) {
  const int side = static_cast<int>(state.range(0));
  Random random(1);
  std::vector<laser::Board> boards;
  while (boards.size() < sample_size(state.range(1))) {
    boards.push_back(laser::random_board(random, {side, side}, 25));
  }
  // The solver replays each answer itself, and throws if it is wrong.
  for ([[maybe_unused]] auto pass : state) {
    for (const laser::Board& board : boards) benchmark::DoNotOptimize(laser::solve(board));
  }
  state.counters["solves_a_second"] = {static_cast<double>(boards.size()),
                                       benchmark::Counter::kIsIterationInvariantRate};
}

BENCHMARK(steps<laser_plays>)->Name("steps/laser_8x8")->Unit(benchmark::kMillisecond);
BENCHMARK(steps<reflection_plays>)->Name("steps/reflection_5x5")->Unit(benchmark::kMillisecond);
BENCHMARK(solve_laser)
    ->ArgNames({"side", "boards"})
    ->Args({8, 20'000})
    ->Args({64, 1000})
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace beamcheck::bench
