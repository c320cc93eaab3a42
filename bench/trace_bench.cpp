#include <benchmark/benchmark.h>

#include <vector>

#include "engine/laser/reference_tracer.hpp"
#include "engine/laser/test_boards.hpp"

namespace beamcheck::laser {
namespace {

/// Too many for the branch predictor to learn, which it would do with a few boards repeated.
constexpr int board_count = 20'000;

/// Square boards with one wall to every four mirrors.
std::vector<Board> make_boards(int side, int percent) {
  Random random(1);
  std::vector<Board> boards;
  boards.reserve(board_count);
  while (boards.size() < board_count) boards.push_back(random_board(random, {side, side}, percent));
  return boards;
}

Beam reference(const Board& board) { return reference_trace(board); }
Beam tuned(const Board& board) { return board.trace(); }

template <Beam (*tracer)(const Board&)>
std::uint64_t checksum(const std::vector<Board>& boards) {
  std::uint64_t sum = 0;
  for (const Board& board : boards) {
    const Beam beam = tracer(board);
    sum = 31 * sum + static_cast<std::uint64_t>(4 * beam.length + static_cast<int>(beam.end));
  }
  return sum;
}

template <Beam (*tracer)(const Board&)>
void trace(benchmark::State& state) {
  const std::vector<Board> boards =
      make_boards(static_cast<int>(state.range(0)), static_cast<int>(state.range(1)));
  const std::uint64_t expected = checksum<reference>(boards);
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::ClobberMemory();  // Or the work could be hoisted out of the loop.
    if (checksum<tracer>(boards) != expected) {
      state.SkipWithError("the beams differ from the reference tracer's");
      break;
    }
  }
  state.counters["traces"] = {board_count, benchmark::Counter::kIsIterationInvariantRate};
}

void board_kinds(benchmark::internal::Benchmark* bench) {
  bench->ArgNames({"side", "percent_full"})->Args({8, 20})->Args({64, 5})->Args({64, 20});
  bench->Unit(benchmark::kMicrosecond);
}

BENCHMARK(trace<reference>)->Apply(board_kinds);
BENCHMARK(trace<tuned>)->Apply(board_kinds);

}  // namespace
}  // namespace beamcheck::laser
