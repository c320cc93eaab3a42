// Times the Reflection solver on generated puzzles, one at a time, as the spread of the times
// matters more than their mean.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <vector>

#include "beamcheck/reflection/generator.hpp"
#include "beamcheck/reflection/solver.hpp"
#include "bench/sample_size.hpp"
#include "engine/reflection/reference_tracer.hpp"

namespace beamcheck::reflection {
namespace {

constexpr double patience_ms = 1000;

/// Processor time, which other work on the machine hardly disturbs.
double thread_ms() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

struct Workload {
  int side = module_side;
  std::optional<int> icons = {};  ///< Or else from a random bomb.
  int puzzles = 0;
  bool listed = true;
  std::uint64_t solutions = 1;
};

std::vector<Puzzle> make_puzzles(const Workload& workload) {
  std::vector<Puzzle> puzzles(bench::sample_size(workload.puzzles));
  Random random(1);
  for (Puzzle& puzzle : puzzles) {
    const Board answer =
        generate(random, {.side = workload.side, .icon_count = workload.icons}).value().answer;
    puzzle = Puzzle::of(answer);
    if (workload.listed) puzzle.icons = IconList::on(answer);
  }
  return puzzles;
}

bool answers(const Puzzle& puzzle, const Solutions& solutions) {
  if (!solutions.first) return solutions.gave_up;
  const Board& board = *solutions.first;
  return board.cleared() == puzzle.blank && reference_trace(board) == puzzle.clues &&
         (!puzzle.icons || IconList::on(board) == *puzzle.icons);
}

void report_times(benchmark::State& state, std::vector<double> times_ms, int solved) {
  std::sort(times_ms.begin(), times_ms.end());
  const auto puzzles = static_cast<double>(times_ms.size());
  state.counters["puzzles"] = puzzles;
  state.counters["solves_a_second"] =
      1e3 * solved / std::accumulate(times_ms.begin(), times_ms.end(), 0.0);
  state.counters["median_ms"] = times_ms[times_ms.size() / 2];
  state.counters["p99_ms"] = times_ms[times_ms.size() * 99 / 100];
  state.counters["share_within_1s"] = solved / puzzles;
}

void solve_reflection(benchmark::State& state, const Workload& workload) {
  const std::vector<Puzzle> puzzles = make_puzzles(workload);
  std::vector<double> times_ms;
  int solved = 0;
  for ([[maybe_unused]] auto iteration : state) {
    for (const Puzzle& puzzle : puzzles) {
      const double start = thread_ms();
      const auto too_late = [start] { return thread_ms() - start > patience_ms; };
      const Solutions solutions = solve(puzzle, {workload.solutions, too_late});
      times_ms.push_back(thread_ms() - start);
      if (!solutions.gave_up && times_ms.back() <= patience_ms) ++solved;
      if (!answers(puzzle, solutions)) {
        state.SkipWithError("a generated puzzle got a wrong answer, or none");
        return;
      }
    }
  }
  report_times(state, std::move(times_ms), solved);
}

// Generic, since Google Benchmark has moved the parameter's class.
constexpr auto one_pass = [](auto* bench) { bench->Iterations(1)->Unit(benchmark::kMillisecond); };

// clang-format off
BENCHMARK_CAPTURE(solve_reflection, 5x5, {.puzzles = 10'000})->Apply(one_pass);
BENCHMARK_CAPTURE(solve_reflection, 5x5_no_list, {.puzzles = 10'000, .listed = false})
    ->Apply(one_pass);
BENCHMARK_CAPTURE(solve_reflection, 5x5_count, {.puzzles = 10'000, .solutions = 1000})
    ->Apply(one_pass);
BENCHMARK_CAPTURE(solve_reflection, 8x8, {.side = 8, .icons = 20, .puzzles = 1000})
    ->Apply(one_pass);
BENCHMARK_CAPTURE(solve_reflection, 10x10, {.side = 10, .icons = 30, .puzzles = 1000})
    ->Apply(one_pass);
BENCHMARK_CAPTURE(solve_reflection, 12x12, {.side = 12, .icons = 30, .puzzles = 1000})
    ->Apply(one_pass);
// clang-format on

}  // namespace
}  // namespace beamcheck::reflection
