#include "replay/puzzles/solve.hpp"

#include <fmt/format.h>

#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/puzzles.hpp"

namespace beamcheck::cli {
namespace {

class Solve final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"solve",
            "Print a transcript that solves each puzzle, or each list of levels at par",
            {"beamcheck solve | beamcheck show -", "beamcheck solve levels.json -o solved.json",
             "beamcheck generate reflection --count 10 | beamcheck solve - --count"}};
  }

  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    results_.declare(arguments);
    arguments.flag("--count", "Print the number of each Reflection puzzle's solutions",
                   options_.count);
    arguments.option("--limit", "N", "Stop counting here (default 1000)",
                     number_from(options_.limit, 1));
    arguments.option("--timeout", "SECONDS",
                     "Give up on a Reflection puzzle after this (default 60)",
                     number(options_.timeout, 0.0, 1e9));
  }

  Status run() override {
    results_.open();
    if (inputs_.paths.empty()) {
      results_.add(solve(builtin_setup(), "the built-in levels"));
    } else {
      add_each_setup(results_, inputs_, std::bind_front(&Solve::solve, this));
    }
    return results_.finish();
  }

 private:
  [[nodiscard]] Result solve(const SharedSetup& setup, const std::string& place) const {
    using enum Solution::Kind;
    const auto [kind, text, count] = solve_setup(setup, options_);
    if (kind == found) return {.output = text, .remarks = seed_code_warnings(*setup)};
    if (kind == counted) return result_of_count(count, place);
    return gap(kind == none ? Status::failed : Status::trouble, place, text);
  }

  [[nodiscard]] Result result_of_count(std::uint64_t count, std::string_view place) const {
    Result result{.status = count == 0 ? Status::failed : Status::passed,
                  .output = fmt::format("{}\n", count)};
    if (count == options_.limit)
      result.remarks = {fmt::format("{}: stopped at the --limit; there may be more", place)};
    return result;
  }

  Inputs inputs_;
  Results results_;
  SolveOptions options_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace beamcheck::cli
