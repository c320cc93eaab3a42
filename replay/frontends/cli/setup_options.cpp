#include "replay/frontends/cli/setup_options.hpp"

#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck::cli {

void SetupOptions::declare(Arguments& arguments) {
  arguments.option("--levels", "FILE", "Hold every run to these levels, a suite, or `builtin`",
                   text(levels));
  arguments.option("--puzzle", "FILE", "Hold every game of Reflection to this puzzle, or a suite",
                   text(puzzle));
}

VerifyOptions SetupOptions::added_to(VerifyOptions options) const {
  if (!levels.empty()) options.levels = Input::path(levels);
  if (!puzzle.empty()) options.puzzle = Input::path(puzzle);
  return options;
}

ReadOptions SetupOptions::load(const VerifyOptions& options) const {
  return read_options_for(added_to(options));
}

ReadOptions SetupOptions::load_for(GameKind game, const VerifyOptions& options) const {
  ReadOptions read = load(options);
  for (const GameKind other : all_games) {
    if (other != game && read.bound.of(other))
      throw Failure(fmt::format("--{} is for {}", setup_key(other), name(other)));
  }
  return read;
}

std::string SetupOptions::retyped() const {
  return (levels.empty() ? "" : " --levels " + io::shell_word(levels)) +
         (puzzle.empty() ? "" : " --puzzle " + io::shell_word(puzzle));
}

}  // namespace beamcheck::cli
