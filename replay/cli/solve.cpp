#include <fmt/core.h>

#include "engine/laser/solver.hpp"
#include "replay/cli/commands.hpp"
#include "replay/cli/results.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck::cli {
namespace {

Result solve_levels(const SharedSetup& setup, std::string_view place) {
  TranscriptWriter writer(setup);
  while (!writer.session().over()) {
    const laser::Game& game = writer.session().laser();
    const auto edits = laser::solve(game.board());
    if (!edits) {
      return {.status = Status::failed,
              .remarks = {fmt::format("{}: level {} has no solution", place, game.level())}};
    }
    for (const laser::Action& edit : *edits) writer.play(edit);
    writer.play(laser::Action::next_level());
  }
  return {.output = json::write(writer.document()) + '\n'};
}

class Solve final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"solve",
            "Print a transcript that solves each list of levels, at par",
            {"beamcheck solve | beamcheck show -", "beamcheck solve levels.json -o solved.json"}};
  }

  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    results_.declare(arguments);
  }

  Status run() override {
    results_.open();
    if (inputs_.search.paths.empty()) {
      results_.add(solve_levels(builtin_setup(), "builtin"));
      return results_.finish();
    }
    results_.add_each(inputs_, {}, [](const Entry& entry, json::Parser& parser) {
      const auto setup = setup_in(entry, parser);
      if (!setup) return trouble_with(entry, setup.error());
      return solve_levels(*setup,
                          fmt::format("{}: line {}", *entry.source, entry.record.start.line));
    });
    return results_.finish();
  }

 private:
  Inputs inputs_;
  Results results_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace beamcheck::cli
