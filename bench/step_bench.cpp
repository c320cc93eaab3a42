// Game steps a second, over 20,000 different games. Each is put back to its start with the clock
// stopped, and must end where it did when its moves were chosen. A batch plays the first 4,096 of
// the same games, with the same moves.

#include <benchmark/benchmark.h>

#include <map>
#include <vector>

#include "beamcheck/laser/game_batch.hpp"
#include "beamcheck/laser/generator.hpp"
#include "beamcheck/laser/solver.hpp"
#include "beamcheck/reflection/game_batch.hpp"
#include "beamcheck/reflection/generator.hpp"
#include "bench/sample_size.hpp"
#include "engine/laser/edits.hpp"
#include "engine/laser/reference_tracer.hpp"
#include "engine/laser/test_boards.hpp"
#include "engine/optics/random_position.hpp"
#include "engine/reflection/random_action.hpp"
#include "engine/test_batches.hpp"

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
const auto& plays_of() {
  static const auto plays = make_plays();
  return plays;
}

template <auto make_plays>
void steps(benchmark::State& state) {
  const auto& plays = plays_of<make_plays>();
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

laser::GameBatch batch_of(std::span<const laser::Game> games, const BatchOptions& options) {
  std::vector<laser::Board> pool;
  for (const laser::Game& game : games) pool.push_back(game.board());
  return {pool, options};
}

reflection::GameBatch batch_of(std::span<const reflection::Game> games,
                               const BatchOptions& options) {
  std::vector<reflection::Puzzle> pool;
  for (const reflection::Game& game : games) pool.push_back({game.board(), game.clues(), {}});
  return {pool, options};
}

/// By step and by game.
std::vector<std::vector<std::int32_t>> numbered(const auto& actions, const auto& batch) {
  std::map<decltype(batch.action(0)), std::int32_t> numbers;
  for (int number = 0; number < batch.spaces().actions; ++number)
    numbers[batch.action(number)] = number;
  std::vector<std::vector<std::int32_t>> steps(steps_a_game);
  for (std::size_t i = 0; i < batch.size() * steps_a_game; ++i) {
    steps[i % steps_a_game].push_back(numbers.at(actions[i]));
  }
  return steps;
}

/// With `observed`, every buffer is filled, and the step that resets the games is timed too, though
/// it is not counted.
template <auto make_plays, bool observed>
void batch_steps(benchmark::State& state) {
  const auto& plays = plays_of<make_plays>();
  const std::size_t games = sample_size(4096);
  auto batch =
      batch_of(std::span(plays.starts).first(games), {.games = games, .step_limit = steps_a_game});
  const auto actions = numbered(plays.actions, batch);
  StepResults results(batch);
  StepBuffers buffers = results.buffers();
  if (!observed) buffers.observations = buffers.masks = {};
  for ([[maybe_unused]] auto pass : state) {
    state.PauseTiming();
    for (std::size_t game = 0; game < games; ++game) batch.deal(game, game);
    state.ResumeTiming();
    for (const auto& step : actions) batch.step(step, buffers);
    state.PauseTiming();
    bool right = true;
    for (std::size_t game = 0; game < games; ++game) {
      right &= batch.board(game) == plays.ends[game].board() && results.truncated[game] == 1;
    }
    state.ResumeTiming();
    if (!right) return state.SkipWithError("a game ended somewhere else");
    if (observed) batch.step(actions.front(), buffers);
  }
  state.counters["steps"] = {static_cast<double>(games * steps_a_game),
                             benchmark::Counter::kIsIterationInvariantRate};
}

template <auto make_plays>
bool add_steps(const std::string& work) {
  const auto add = [&](const char* how, auto* time) {
    benchmark::RegisterBenchmark(("steps/" + work + how).c_str(), time)
        ->Unit(benchmark::kMillisecond);
  };
  add("", steps<make_plays>);
  add("/batch", batch_steps<make_plays, false>);
  add("/observed_batch", batch_steps<make_plays, true>);
  return true;
}

/// What the Python environment is compared with: random integers, on the levels that it deals.
void random_batch_steps(benchmark::State& state) {
  std::vector<laser::Board> pool;
  for (Random seeds(0); pool.size() < sample_size(1024);) {
    Random random(seeds.next());
    pool.push_back(laser::generate(random, {8, 8}, std::nullopt).value());
  }
  laser::GameBatch batch(pool, {.games = sample_size(4096)});
  std::vector actions(50, std::vector<std::int32_t>(batch.size()));
  Random random(1);
  for (auto& step : actions) {
    for (std::int32_t& action : step) action = random.below(batch.spaces().actions);
  }
  StepResults results(batch);
  for ([[maybe_unused]] auto pass : state) {
    for (const auto& step : actions) batch.step(step, results.buffers());
  }
  state.counters["steps"] = {static_cast<double>(actions.size() * batch.size()),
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

[[maybe_unused]] const bool steps_added =
    add_steps<laser_plays>("laser_8x8") && add_steps<reflection_plays>("reflection_5x5");

BENCHMARK(random_batch_steps)->Unit(benchmark::kMillisecond);

BENCHMARK(solve_laser)
    ->ArgNames({"side", "boards"})
    ->Args({8, 20'000})
    ->Args({64, 1000})
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace beamcheck::bench
