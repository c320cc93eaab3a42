#include "replay/cli/inputs.hpp"

#include "replay/cli/takes.hpp"
#include "replay/import/formats.hpp"
#include "replay/io/terminal.hpp"

namespace beamcheck::cli {
namespace {

SharedSetup load_setup(GameKind game, const std::string& path) {
  const auto failure = [&](std::string_view cause) {
    return Failure(fmt::format("--{} {}: {}", setup_key(game), path, cause));
  };
  EntryStream entries({{path, ""}}, {});
  json::Parser parser;
  const auto setup = setup_in(entries.next().value(), parser);
  if (!setup) throw failure(setup.error());
  if (game_of(*setup->setup) != game)
    throw failure(fmt::format("the file holds no {}", setup_key(game)));
  if (!setup->disagreements.empty()) throw failure(setup->disagreements.front().message);
  if (const auto more = entries.next()) {
    throw failure(fmt::format("line {}: there is more in the file than one run's {}",
                              more->record.start.line, setup_key(game)));
  }
  return setup->setup;
}

}  // namespace

void Inputs::declare(Arguments& arguments) {
  arguments.operands("PATH", "A file, a folder to search, or - for standard input", search.paths);
  arguments.option("--exclude", "GLOB", "Skip what this matches when searching a folder",
                   texts(search.exclude_globs));
  arguments.option("--from", "NAME", "Read as native or actions, whatever the content suggests",
                   choice(import.from, format_names));
  arguments.option("-j,--jobs", "N", "Threads to use (default: all cores)", number(jobs, 1, 256));
}

std::vector<io::FoundFile> Inputs::files(std::vector<std::string> option_files) const {
  if (search.paths.empty()) throw Failure("name a file or a folder, or - for standard input");
  std::erase(option_files, "");
  return io::find_files({search.paths, search.exclude_globs, std::move(option_files)});
}

void ExamOptions::declare(Arguments& arguments) {
  arguments.option("--levels", "FILE", "Hold every run to these levels, or to `builtin`",
                   text(levels));
  arguments.option("--puzzle", "FILE", "Hold every game of Reflection to this puzzle",
                   text(puzzle));
}

Exam ExamOptions::load() const {
  Exam exam;
  if (levels == "builtin") {
    exam.bind(builtin_setup());
  } else if (!levels.empty()) {
    exam.bind(load_setup(GameKind::laser_reflect, levels));
  }
  if (!puzzle.empty()) exam.bind(load_setup(GameKind::reflection, puzzle));
  return exam;
}

std::string ExamOptions::retyped() const {
  return (levels.empty() ? "" : " --levels " + io::shell_word(levels)) +
         (puzzle.empty() ? "" : " --puzzle " + io::shell_word(puzzle));
}

tl::expected<StatedSetup, std::string> setup_in(const Entry& entry, json::Parser& parser) {
  const auto root = parser.parse(entry.record);
  if (!root) return tl::unexpected(root.error());
  try {
    Notes unused;
    return read_setup(*root, unused);
  } catch (const ReadError& error) {
    return tl::unexpected(error.describe(entry.record));
  }
}

}  // namespace beamcheck::cli
