// `verify` beside the parsers alone, on a large file of full 8x8 snapshots, and on agents' logs.
// The program is timed from outside, as its users run it: start-up, reading the file and the report
// all count.

#include <benchmark/benchmark.h>
#include <simdjson.h>

#include <nlohmann/json.hpp>

#include "bench/agent_logs.hpp"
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

/// Each core reads the input once, so two threads and two processes have the same work to do.
std::int64_t cores_of(const benchmark::State& state) { return state.range(0) * state.range(1); }

void time_verify(benchmark::State& state, const std::string& path) {
  const std::string one =
      verify_line(state.range(0) == 1 ? path : path + ' ' + path, state.range(0));
  const std::string command = state.range(1) == 1 ? one : one + " & " + one + " && wait $!";
  for ([[maybe_unused]] auto pass : state) {
    if (!succeeds(command)) return state.SkipWithError("verify did not pass");
  }
}

void verify(benchmark::State& state) {
  time_verify(state, SampleLog::get().path());
  count_passes(state, SampleLog::get(), cores_of(state));
}

void read_log(benchmark::State& state, AgentLog log) {
  const AgentSample& sample = agent_sample(log);
  time_verify(state, sample.path);
  state.SetBytesProcessed(state.iterations() * cores_of(state) * sample.bytes);
}

void measure_peak(benchmark::State& state, const std::string& path) {
  for ([[maybe_unused]] auto pass : state) {
    const auto peak = peak_megabytes(verify_line(path, 2));
    if (!peak) return state.SkipWithError("verify did not pass");
    state.counters["peak_MB"] = *peak;
  }
}

void verify_memory(benchmark::State& state) {
  measure_peak(state, SampleLog::get().repeated(static_cast<int>(state.range(0))));
}

void exchanges_memory(benchmark::State& state) {
  measure_peak(state, longer_exchanges(static_cast<int>(state.range(0))));
}

void har_memory(benchmark::State& state) { measure_peak(state, agent_sample(AgentLog::har).path); }

void on_one_core(benchmark::internal::Benchmark* family) {
  family->ArgNames({"jobs", "processes"})->Args({1, 1});
  family->UseRealTime()->Unit(benchmark::kMillisecond);
}

void on_two_cores_too(benchmark::internal::Benchmark* family) {
  family->Apply(on_one_core)->Args({2, 1})->Args({1, 2});
}

void at_two_sizes(benchmark::internal::Benchmark* family) {
  family->ArgName("copies")->Arg(1)->Arg(10)->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK(parse_simdjson)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(parse_nlohmann)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(verify)->Apply(on_two_cores_too);
BENCHMARK_CAPTURE(read_log, tool_chats, AgentLog::tool_chats)->Apply(on_one_core);
BENCHMARK_CAPTURE(read_log, curl_chats, AgentLog::curl_chats)->Apply(on_two_cores_too);
BENCHMARK_CAPTURE(read_log, curl_chat_files, AgentLog::curl_chat_files)->Apply(on_two_cores_too);
BENCHMARK_CAPTURE(read_log, exchanges, AgentLog::exchanges)->Apply(on_one_core);
BENCHMARK_CAPTURE(read_log, har, AgentLog::har)->Apply(on_one_core);
BENCHMARK_CAPTURE(read_log, eval, AgentLog::eval)->Apply(on_one_core);
BENCHMARK(verify_memory)->Apply(at_two_sizes);
BENCHMARK(exchanges_memory)->Apply(at_two_sizes);
BENCHMARK(har_memory)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace beamcheck::bench
