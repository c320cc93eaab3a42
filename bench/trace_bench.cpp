// Beam traces a second. A trace is one beam: a Reflection board has one for each edge.
//
// Each pass traces more boards than a branch predictor can learn, all different, and stores every
// result. Between passes, with the clock stopped, they are compared with the reference tracer's and
// wiped. The plain walk and the packed batch have the boards in their own forms already. The other
// batches convert them as they go, and that is timed. Making a board from text is timed apart.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "beamcheck/laser/packed_boards.hpp"
#include "beamcheck/reflection/clues.hpp"
#include "beamcheck/reflection/generator.hpp"
#include "bench/plain_walks.hpp"
#include "bench/sample_size.hpp"
#include "engine/laser/reference_tracer.hpp"
#include "engine/laser/test_boards.hpp"
#include "engine/reflection/reference_tracer.hpp"

namespace beamcheck::bench {
namespace {

/// Boards and their true results, made when first needed.
template <class Board>
class Sample {
 public:
  using Result = decltype(reference_trace(std::declval<Board>()));

  Sample(std::size_t count, int traces_a_board, std::function<Board(Random&)> make)
      : count_(sample_size(count)), traces_a_board_(traces_a_board), make_(std::move(make)) {}

  /// `tracer_of` takes the boards, with the clock stopped, and gives a function that traces them
  /// all.
  void time(benchmark::State& state, auto tracer_of) {
    std::call_once(made_, [this] { make_boards(); });
    const auto trace_all = tracer_of(boards_);
    std::vector<Result> results(count_);
    for ([[maybe_unused]] auto pass : state) {
      trace_all(results);
      benchmark::ClobberMemory();
      state.PauseTiming();
      const bool right = results == truth_;
      results.assign(count_, Result{});
      state.ResumeTiming();
      if (!right) return state.SkipWithError("the results differ from the reference tracer's");
    }
    state.counters["traces"] = {static_cast<double>(state.iterations() * count_ * traces_a_board_),
                                benchmark::Counter::kIsRate};
  }

 private:
  // The copy lies in memory in order, whatever making the boards did to the heap.
  void make_boards() {
    Random random(1);
    std::vector<Board> boards;
    while (boards.size() < count_) boards.push_back(make_(random));
    boards_ = boards;
    for (const Board& board : boards_) truth_.push_back(reference_trace(board));
  }

  std::size_t count_;
  int traces_a_board_;
  std::function<Board(Random&)> make_;
  std::once_flag made_;
  std::vector<Board> boards_;
  std::vector<Result> truth_;
};

laser::Beam trace_one(const laser::Board& board) { return board.trace(); }
reflection::Clues trace_one(const reflection::Board& board) { return trace(board); }

template <class Board>
auto* add(const std::string& name, const std::shared_ptr<Sample<Board>>& sample, auto tracer_of) {
  const auto run = [=](benchmark::State& state) { sample->time(state, tracer_of); };
  return benchmark::RegisterBenchmark(("trace/" + name).c_str(), run)
      ->Threads(1)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

template <class Plain, class Board>
void add_tracers(const std::string& work, const std::shared_ptr<Sample<Board>>& sample) {
  add(work + "/plain", sample, [](const auto& boards) {
    return [plain = std::vector<Plain>(boards.begin(), boards.end())](auto& results) {
      for (std::size_t i = 0; i < plain.size(); ++i) results[i] = plain[i].trace();
    };
  });
  add(work + "/reference", sample, [](const auto& boards) {
    return [&](auto& results) {
      for (std::size_t i = 0; i < boards.size(); ++i) results[i] = reference_trace(boards[i]);
    };
  });
  add(work + "/single", sample, [](const auto& boards) {
    return [&](auto& results) {
      for (std::size_t i = 0; i < boards.size(); ++i) results[i] = trace_one(boards[i]);
    };
  });
  auto* batch = add(work + "/batch", sample, [](const auto& boards) {
    return [&](auto& results) { trace(boards, results); };
  });
  batch->Threads(2);
  if (const int cores = static_cast<int>(std::thread::hardware_concurrency()); cores > 2)
    batch->Threads(cores);
}

template <int side>
void add_reflection(std::optional<int> icons) {
  const auto make = [=](Random& random) {
    return reflection::generate(random, {.side = side, .icon_count = icons}).value().answer;
  };
  add_tracers<PlainReflectionBoard<side>>(
      fmt::format("reflection_{0}x{0}_{1}", side,
                  icons ? fmt::format("{}_icons", *icons) : "module"),
      std::make_shared<Sample<reflection::Board>>(20'000, 4 * side, make));
}

/// A fifth of what is on a board is walls.
template <int side>
void add_laser(int percent, std::size_t count) {
  const auto make = [=](Random& random) {
    return laser::random_board(random, {side, side}, percent);
  };
  const std::string work = fmt::format("laser_{0}x{0}_{1}_percent", side, percent);
  const auto sample = std::make_shared<Sample<laser::Board>>(count, 1, make);
  add_tracers<PlainLaserBoard<side>>(work, sample);
  add(work + "/packed", sample, [](const auto& boards) {
    return [packed = laser::PackedBoards(boards)](auto& results) { packed.trace(results); };
  });
}

void make_laser_boards(benchmark::State& state) {
  const int side = static_cast<int>(state.range(0));
  Random random(1);
  std::vector<laser::Board> boards;
  std::vector<Picture> pictures;
  while (boards.size() < sample_size(20'000)) {
    boards.push_back(
        laser::random_board(random, {side, side}, static_cast<int>(state.range(1)), "#{}{}"));
    pictures.push_back(boards.back().glyphs());
  }
  std::vector<std::string_view> rows(side);
  for ([[maybe_unused]] auto pass : state) {
    for (std::size_t i = 0; i < boards.size(); ++i) {
      for (int row = 0; row < side; ++row) rows[row] = row_of(pictures[i], row);
      benchmark::DoNotOptimize(
          laser::Board::parse(rows, boards[i].source(), boards[i].target()).value());
    }
  }
  state.counters["boards"] = {static_cast<double>(boards.size()),
                              benchmark::Counter::kIsIterationInvariantRate};
}

[[maybe_unused]] const bool registered = [] {
  add_reflection<5>(std::nullopt);
  add_reflection<8>(20);
  add_reflection<12>(30);
  add_reflection<12>(100);
  // A beam is only a few branches, so the smaller boards need to be more.
  add_laser<8>(25, 50'000);
  add_laser<8>(50, 50'000);
  add_laser<16>(25, 50'000);
  add_laser<64>(5, 20'000);
  add_laser<64>(25, 20'000);
  return true;
}();

BENCHMARK(make_laser_boards)
    ->ArgNames({"side", "percent"})
    ->Args({8, 25})
    ->Args({64, 5})
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace beamcheck::bench
