// `verify` beside the parsers alone, on a large file of full 8x8 snapshots. The program is timed
// from outside, as its users run it: start-up, reading the file and the report all count.

#include <benchmark/benchmark.h>
#include <simdjson.h>

#include <nlohmann/json.hpp>

#include "bench/sample_log.hpp"
#include "bench/shell.hpp"

namespace beamcheck::bench {
namespace {

void count_passes(benchmark::State& state, const SampleLog& log, std::int64_t copies) {
  state.SetBytesProcessed(state.iterations() * copies * std::ssize(log.text()));
  state.counters["steps"] = {static_cast<double>(state.iterations() * copies * log.steps()),
                             benchmark::Counter::kIsRate};
}

// The parsers get the text in memory, already cut into lines.
void parse_simdjson(benchmark::State& state) {
  const SampleLog& log = SampleLog::get();
  simdjson::dom::parser parser;
  for ([[maybe_unused]] auto pass : state) {
    for (const std::string_view line : log.lines()) {
      if (parser.parse(line.data(), line.size(), false).error() != simdjson::SUCCESS) {
        return state.SkipWithError("simdjson refused a line");
      }
    }
  }
  count_passes(state, log, 1);
}

void parse_nlohmann(benchmark::State& state) {
  const SampleLog& log = SampleLog::get();
  for ([[maybe_unused]] auto pass : state) {
    for (const std::string_view line : log.lines()) {
      benchmark::DoNotOptimize(nlohmann::json::parse(line));
    }
  }
  count_passes(state, log, 1);
}

std::string verify_line(const std::string& path, std::int64_t jobs) {
  return program() + " verify " + path + " --jobs " + std::to_string(jobs) + " >/dev/null";
}

void verify(benchmark::State& state) {
  const SampleLog& log = SampleLog::get();
  const std::int64_t processes = state.range(1);
  const std::string one = verify_line(log.path(), state.range(0));
  const std::string command = processes == 1 ? one : one + " & " + one + " && wait $!";
  for ([[maybe_unused]] auto pass : state) {
    if (!succeeds(command)) return state.SkipWithError("verify did not pass");
  }
  count_passes(state, log, processes);
}

void verify_memory(benchmark::State& state) {
  const SampleLog& log = SampleLog::get();
  const std::string path = log.repeated(static_cast<int>(state.range(0)));
  for ([[maybe_unused]] auto pass : state) {
    const auto peak = peak_megabytes(verify_line(path, 2));
    if (!peak) return state.SkipWithError("verify did not pass");
    state.counters["peak_MB"] = *peak;
  }
}

BENCHMARK(parse_simdjson)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(parse_nlohmann)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(verify)
    ->ArgNames({"jobs", "processes"})
    ->Args({1, 1})
    ->Args({2, 1})
    ->Args({1, 2})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(verify_memory)
    ->ArgName("copies")
    ->Arg(1)
    ->Arg(10)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace beamcheck::bench
