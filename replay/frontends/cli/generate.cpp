#include "replay/puzzles/generate.hpp"

#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/puzzles.hpp"

namespace beamcheck::cli {
namespace {

/// Gives a word to a parser of the generator's, whose complaints are of another type.
template <class Target, class Parse>
Take parsed(Target& target, Parse parse) {
  return [&target, parse](const std::string& word) {
    try {
      target = parse(word);
    } catch (const std::invalid_argument& error) {
      throw Failure(error.what());
    }
  };
}

class Generate final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"generate",
            "Print solvable levels or puzzles, as transcripts",
            {"beamcheck generate laser-reflect --seed 7 --size 6x9 --par 4",
             "beamcheck generate laser-reflect --count 30 --size 6-10 --par 1-2 --tier easy",
             "beamcheck generate laser-reflect --count 1000 --play 50 -o games.jsonl",
             "beamcheck generate reflection --unique --edgework '2B 1H // *FRK // AB3DE7'"}};
  }

  void declare(Arguments& arguments) override {
    arguments.operand("GAME", "laser-reflect or reflection", choice(options_.game, game_names));
    results_.declare(arguments);
    arguments.option("--seed", "N", "The same seed gives the same output (default 0)",
                     number_from(options_.seed, 0));
    arguments.option("--count", "N", "How many transcripts (default 1)", number_from(count_, 1));
    arguments.option("--tier", "NAME", "Label each as a set of this tier, for a suite",
                     text(options_.tier));
    arguments.option("--size", "N|A-B|RxC", "The grid's size (default 8, or 5 for Reflection)",
                     parsed(options_.size, parse_sizes));
    arguments.option("--par", "N|A-B", "Laser Reflect: the fewest edits that solve each level",
                     parsed(options_.par, parse_pars));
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
