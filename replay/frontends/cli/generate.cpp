#include "replay/puzzles/generate.hpp"

#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/puzzles.hpp"

namespace beamcheck::cli {
namespace {

Size parse_size(std::string_view word) {
  const auto side = [](std::string_view text) { return parse_number(text, 1, laser::max_side); };
  const std::size_t by = word.find_first_of("xX");
  if (by == std::string_view::npos) return {side(word), side(word)};
  return {side(word.substr(0, by)), side(word.substr(by + 1))};
}

class Generate final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"generate",
            "Print solvable levels or puzzles, as transcripts",
            {"beamcheck generate laser-reflect --seed 7 --size 6x9 --par 4",
             "beamcheck generate laser-reflect --count 1000 --play 50 -o games.jsonl",
             "beamcheck generate reflection --unique --edgework '2B 1H // *FRK // AB3DE7'"}};
  }

  void declare(Arguments& arguments) override {
    arguments.operand("GAME", "laser-reflect or reflection", choice(options_.game, game_names));
    results_.declare(arguments);
    arguments.option("--seed", "N", "The same seed gives the same output (default 0)",
                     number_from(options_.seed, 0));
    arguments.option("--count", "N", "How many transcripts (default 1)", number_from(count_, 1));
    arguments.option("--size", "N|RxC", "The grid's size (default 8, or 5 for Reflection)",
                     [this](const std::string& word) { options_.size = parse_size(word); });
    arguments.option("--par", "N", "Laser Reflect: the fewest edits that solve each level",
                     number(options_.par, 0, laser::max_side * laser::max_side));
    arguments.option("--level-count", "N", "Laser Reflect: levels in each run (default 1)",
                     number(options_.level_count, 1, laser::max_levels));
    arguments.option("--edgework", "TEXT", "Reflection: take the icons from this bomb",
                     [this](const std::string& word) {
                       options_.recipe.edgework = parse_edgework_argument(word);
                     });
    arguments.option("--icons", "N", "Reflection: take this many random icons",
                     number(options_.recipe.icon_count, 0, reflection::max_cells));
    arguments.flag("--unique", "Reflection: only puzzles with one solution for their icons",
                   options_.recipe.unique);
    arguments.exclusive({"--edgework", "--icons"});
    arguments.option("--play", "N", "Add this many random steps, with snapshots",
                     number(options_.play, std::size_t{0}, max_steps));
  }

  Status run() override {
    Generator generator(options_);
    results_.open();
    for (std::uint64_t i = 0; i < count_; ++i) {
      const TranscriptWriter writer = generator.next();
      results_.add(
          {.output = writer.line(), .remarks = seed_code_warnings(writer.session().setup())});
    }
    return results_.finish();
  }

 private:
  Results results_;
  GenerateOptions options_;
  std::uint64_t count_ = 1;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<Generate>(); }

}  // namespace beamcheck::cli
