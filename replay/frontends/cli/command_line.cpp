#include "replay/frontends/cli/command_line.hpp"

#include <absl/strings/str_split.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <optional>

#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/usage.hpp"
#include "replay/text/spelling.hpp"

namespace beamcheck::cli {
namespace {

Command::Help overview() {
  return {
      "beamcheck",
      "Replays and checks games of Laser Reflect and Reflection.",
      {"beamcheck verify logs", "beamcheck solve | beamcheck show -", "beamcheck verify --help"}};
}

/// CLI11 reads an operand in square brackets as a list, so that `[a]` would name the file `a` and
/// `[]` none. This mark, which no word can hold, hides a closing bracket from it.
constexpr char guard = '\0';

/// The command line as CLI11 takes it: last word first.
std::vector<std::string> guarded_words(int argc, char** argv) {
  std::vector<std::string> words;
  for (int i = argc - 1; i > 0; --i) {
    std::string& word = words.emplace_back(argv[i]);
    if (word.ends_with(']')) word += guard;
  }
  return words;
}

/// Gives `take` every occurrence, and puts the argument's name on its complaints.
auto each_word(std::string name, Take take) {
  return [name = std::move(name), take = std::move(take)](const CLI::results_t& words) {
    try {
      for (const std::string& word : words) take(word.substr(0, word.find(guard)));
    } catch (const Failure& failure) {
      throw Failure(name + ": " + failure.what());
    }
    return true;
  };
}

std::vector<std::string> choices_of(const Take& take) {
  const auto* const one_of = take.target<OneOf>();
  return one_of == nullptr ? std::vector<std::string>{} : one_of->words;
}

Usage add_command(CLI::App& program, Command& command) {
  const Command::Help help = command.help();
  Arguments arguments(*program.add_subcommand(help.name, help.summary));
  command.declare(arguments);
  return {help, arguments.declared()};
}

Command* chosen(const CLI::App& program, const Commands& commands) {
  for (const auto& command : commands) {
    if (program.got_subcommand(command->help().name)) return command.get();
  }
  return nullptr;
}

/// The examples are no footer of CLI11's, since its later versions break a footer's long lines.
std::string help_text(const CLI::App& program, const Commands& commands) {
  std::string text = program.help();
  text.erase(text.find_last_not_of(" \n") + 1);
  const Command* const command = chosen(program, commands);
  text += "\n\nExamples:\n";
  for (const std::string& example : (command == nullptr ? overview() : command->help()).examples)
    text += "  " + example + '\n';
  return command == nullptr ? text + "\nExit status: " + exit_statuses + '\n' : text;
}

void check_command_name(const std::string& word, const Commands& commands) {
  if (word.starts_with('-')) return;
  std::vector<std::string> names;
  for (const auto& command : commands) names.push_back(command->help().name);
  if (std::ranges::count(names, word) > 0) return;
  const std::vector<std::string_view> views(names.begin(), names.end());
  throw Failure("there is no command \"" + word + "\"; did you mean " +
                std::string(nearest(word, views)) + "?");
}

}  // namespace

void Arguments::option(const std::string& names, const std::string& value, const std::string& help,
                       Take take) {
  declared_.push_back({absl::StrSplit(names, ','), value, help, choices_of(take)});
  app_.add_option(names, CLI::callback_t(each_word(names, std::move(take))), help)
      ->option_text(value)
      ->type_name(value)
      ->take_all();
}

void Arguments::flag(const std::string& names, const std::string& help, bool& given) {
  declared_.push_back({absl::StrSplit(names, ','), "", help});
  app_.add_flag(names, given, help);
}

void Arguments::operand(const std::string& name, const std::string& help, Take take) {
  declared_.push_back({{}, name, help, choices_of(take)});
  app_.add_option(name, CLI::callback_t(each_word(name, std::move(take))), help)->required();
}

void Arguments::operands(const std::string& name, const std::string& help, Take take) {
  declared_.push_back({{}, name, help, choices_of(take), true});
  app_.add_option(name, CLI::callback_t(each_word(name, std::move(take))), help)
      ->expected(1, -1)
      ->allow_extra_args()
      ->take_all()
      ->option_text("...");
}

void Arguments::exclusive(const std::vector<std::string>& names) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) app_.get_option(names[i])->excludes(names[j]);
  }
}

Status dispatch(const Commands& commands, const std::string& version, int argc, char** argv) {
  CLI::App program(overview().summary, overview().name);
  program.set_version_flag("--version", version);
  program.require_subcommand(0, 1);
  bool wants_man_page = false;
  std::optional<Shell> shell;
  Arguments own(program);
  own.flag("--man", "Print the man page", wants_man_page);
  own.option("--completion", "SHELL", "Print the completion script for bash, zsh or fish",
             choice(shell, shell_names));
  ProgramUsage usage{{overview(), own.declared()}, {}};
  for (const auto& command : commands) usage.commands.push_back(add_command(program, *command));
  if (argc > 1) check_command_name(argv[1], commands);
  try {
    program.parse(guarded_words(argc, argv));
  } catch (const CLI::CallForHelp&) {
    std::cout << help_text(program, commands);
    return Status::passed;
  } catch (const CLI::CallForVersion&) {
    std::cout << version << '\n';
    return Status::passed;
  } catch (const CLI::ParseError& error) {
    throw Failure(std::string(error.what()) + " (--help lists what can be given)");
  }
  if (wants_man_page || shell) {
    std::cout << (shell ? completion_script(usage, *shell) : man_page(usage));
    return Status::passed;
  }
  if (Command* const command = chosen(program, commands)) return command->run();
  std::cerr << help_text(program, commands);
  return Status::trouble;
}

}  // namespace beamcheck::cli
