// `verify` with and without `--grade`, on runs of 200 random edits of an empty 64x64 level. A run
// that claims only its edits is the harder case, because it takes so little to replay.

#include <benchmark/benchmark.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>

#include "bench/sample_log.hpp"
#include "bench/sample_size.hpp"
#include "bench/shell.hpp"
#include "engine/laser/edits.hpp"
#include "engine/optics/random_position.hpp"
#include "replay/text/terminal.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck::bench {
namespace {

constexpr std::size_t edits_a_run = 200;

SharedSetup empty_level() {
  constexpr int side = laser::max_side;
  const std::string row(side, '.');
  const std::vector<std::string_view> rows(side, row);
  const auto board = laser::Board::parse(rows, {{0, -1}, Heading::right}, Position{side, side - 1});
  return std::make_shared<const Setup>(laser::Levels{{"", board.value()}});
}

std::string random_edits(Random& random, const SharedSetup& setup) {
  TranscriptWriter run(setup);
  while (run.session().step() < edits_a_run) {
    laser::Game next = run.session().laser();
    const auto edit = random.pick(laser::edits_at(random_position(random, next.board().size())));
    if (next.apply(edit) && next.phase() == laser::Phase::playing) run.play(edit);
  }
  return run.line();
}

std::string claiming_only_edits(const std::string& line) {
  json::Document run = json::Document::parse(line);
  for (auto& step : run.at("steps")) step["expect"] = {{"edits", step.at("expect").at("edits")}};
  return run.dump() + "\n";
}

/// Writes a file for each kind of claim, once.
std::string runs_with(const std::string& claims) {
  [[maybe_unused]] static const bool written = [] {
    std::ofstream snapshots(sample_folder() / "snapshots.jsonl");
    std::ofstream edits(sample_folder() / "edits.jsonl");
    const SharedSetup setup = empty_level();
    Random random(1);
    for (std::size_t run = 0; run < sample_size(200); ++run) {
      const std::string line = random_edits(random, setup);
      snapshots << line;
      edits << claiming_only_edits(line);
    }
    return true;
  }();
  return io::shell_word((sample_folder() / (claims + ".jsonl")).string());
}

void grade(benchmark::State& state, const std::string& claims) {
  const std::string command = program() + " verify --jobs 1 " + runs_with(claims) +
                              (state.range(0) != 0 ? " --grade" : "") + " >/dev/null";
  for ([[maybe_unused]] auto pass : state) {
    if (!succeeds(command)) return state.SkipWithError("verify did not pass");
  }
}

void with_and_without(benchmark::internal::Benchmark* family) {
  family->ArgName("graded")->Arg(0)->Arg(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(grade, snapshots, "snapshots")->Apply(with_and_without);
BENCHMARK_CAPTURE(grade, edits, "edits")->Apply(with_and_without);

}  // namespace
}  // namespace beamcheck::bench
