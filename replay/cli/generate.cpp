#include <limits>

#include "engine/laser/generator.hpp"
#include "replay/cli/commands.hpp"
#include "replay/cli/results.hpp"
#include "replay/cli/takes.hpp"
#include "replay/transcript/writer.hpp"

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
            "Print solvable levels, as transcripts",
            {"beamcheck generate laser-reflect --seed 7 --size 6x9 --par 4",
             "beamcheck generate laser-reflect --count 1000 --play 50 -o games.jsonl"}};
  }

  void declare(Arguments& arguments) override {
    constexpr auto most = std::numeric_limits<std::uint64_t>::max();
    arguments.operand("GAME", "laser-reflect", choice(game_, game_names));
    results_.declare(arguments);
    arguments.option("--seed", "N", "The same seed gives the same output (default 0)",
                     number(seed_, std::uint64_t{0}, most));
    arguments.option("--count", "N", "How many transcripts (default 1)",
                     number(count_, std::uint64_t{1}, most));
    arguments.option("--size", "N|RxC", "The grid's size (default 8)",
                     [this](const std::string& word) { size_ = parse_size(word); });
    arguments.option("--par", "N", "The fewest edits that solve each level",
                     number(par_, 0, laser::max_side * laser::max_side));
    arguments.option("--level-count", "N", "Levels in each run (default 1)",
                     number(level_count_, 1, laser::max_levels));
    arguments.option("--play", "N", "Add this many random steps, with snapshots",
                     number(steps_, std::size_t{0}, max_steps));
  }

  Status run() override {
    results_.open();
    Random seeds(seed_);
    for (std::uint64_t i = 0; i < count_; ++i) {
      // Each transcript has its own stream, so --play changes no setup.
      Random random(seeds.next());
      TranscriptWriter writer(std::make_shared<const Setup>(levels(random)));
      while (writer.session().step() < steps_) {
        writer.play(
            std::visit([&](const auto& game) { return Action(random_action(random, game)); },
                       writer.session().game()));
      }
      results_.add({.output = json::write(writer.document()) + '\n'});
    }
    return results_.finish();
  }

 private:
  laser::Levels levels(Random& random) const {
    laser::Levels levels;
    for (int i = 0; i < level_count_; ++i) {
      auto board = laser::generate(random, size_.value_or(Size{8, 8}), par_);
      if (!board) throw Failure(board.error());
      levels.push_back({"", std::move(*board)});
    }
    return levels;
  }

  Results results_;
  GameKind game_ = GameKind::laser_reflect;
  std::uint64_t seed_ = 0;
  std::uint64_t count_ = 1;
  std::optional<Size> size_;
  std::optional<int> par_;
  int level_count_ = 1;
  std::size_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<Generate>(); }

}  // namespace beamcheck::cli
