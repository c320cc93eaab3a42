#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/overwriting.hpp"
#include "replay/frontends/cli/setup_options.hpp"
#include "replay/frontends/terminal/table.hpp"
#include "replay/games/game_spec.hpp"
#include "replay/text/output.hpp"

namespace beamcheck::cli {
namespace {

/// Turns Ctrl-C into the end of the input, whenever it comes, so that there is one way out.
void end_input_when_interrupted() {
  const auto end_input = [](int /*signal*/) {
    ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::ignore = std::signal(signal, end_input);
  std::ignore = std::signal(SIGPIPE, SIG_IGN);  // The moves are saved even if nobody is watching.
}

class Play final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"play",
            "Play either game in the terminal",
            {"beamcheck play laser-reflect -o my-run.json", "beamcheck play reflection --seed 7"}};
  }

  void declare(Arguments& arguments) override {
    arguments.operand("GAME", "laser-reflect or reflection", choice(game_, game_names));
    setup_options_.declare(arguments);
    arguments.option("--seed", "N", "Picks the set of a suite, or the generated puzzle (default 0)",
                     number_from(seed_, 0));
    arguments.option("-o,--output", "FILE", "Save the transcript here, also on Ctrl-C",
                     text(path_));
  }

  Status run() override {
    const bool on_terminal = ::isatty(STDOUT_FILENO) == 1;
    Table table(setup(), io::Palette(on_terminal));
    std::optional<io::Output> saved;
    if (!path_.empty()) {
      protect_inputs(setup_options_.files(), path_);
      saved.emplace(path_);
    }
    end_input_when_interrupted();
    // Where the transcript takes standard output, the game is shown on standard error.
    converse(table, path_ == "-" ? std::cerr : std::cout);
    if (saved) {
      saved->write(table.writer().line());
      saved->commit();
      if (path_ != "-") tell("Saved the transcript in " + path_);
    }
    return Status::passed;
  }

 private:
  [[nodiscard]] SharedSetup setup() const {
    return setup_options_.load_for(game_).bound.setup_for_seed(game_, seed_);
  }

  static void converse(Table& table, std::ostream& out) {
    const char* const prompt = ::isatty(STDIN_FILENO) == 1 ? "> " : "";
    out << table.greeting() << prompt << std::flush;
    for (std::string line; std::getline(std::cin, line);) {
      out << table.answer(line);
      if (table.is_left()) return;
      out << prompt << std::flush;
    }
    out << std::endl;
  }

  GameKind game_ = GameKind::laser_reflect;
  SetupOptions setup_options_;
  std::uint64_t seed_ = 0;
  std::string path_;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

}  // namespace beamcheck::cli
