// Whether finding a run's set slows with the size of the suite. Reading the suite is not timed.

#include <benchmark/benchmark.h>

#include "beamcheck/verify.hpp"
#include "bench/sample_log.hpp"
#include "bench/sample_size.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck::bench {
namespace {

/// Runs with no move, so that finding the set is much of the work.
const std::vector<std::string>& different_runs() {
  static const std::vector<std::string> lines = [] {
    std::vector<std::string> all;
    for (Random random(1); all.size() < sample_size(10'000);)
      all.push_back(TranscriptWriter(random_levels(random)).line());
    return all;
  }();
  return lines;
}

void verify_on_suite(benchmark::State& state) {
  const std::vector<std::string>& runs = different_runs();
  const std::size_t sets = std::min<std::size_t>(state.range(0), runs.size());
  // The runs are the same for each suite: varied ones take longer to judge, with a suite or
  // without.
  const std::size_t played = std::min<std::size_t>(10, sets);
  std::string suite;
  std::string log;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (i < sets) suite += runs[i];
    log += runs[i % played];
  }
  const Verifier verifier({.levels = Input::bytes(suite), .jobs = 1});
  std::size_t passes = 0;
  for ([[maybe_unused]] auto pass : state)
    verifier.verify({Input::bytes(log)},
                    [&](const Verdict& run) { passes += run.passed() ? 1 : 0; });
  if (passes != state.iterations() * runs.size()) state.SkipWithError("a run did not pass");
  state.counters["runs"] = {static_cast<double>(passes), benchmark::Counter::kIsRate};
}

BENCHMARK(verify_on_suite)->ArgName("sets")->Arg(10)->Arg(10'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace beamcheck::bench
