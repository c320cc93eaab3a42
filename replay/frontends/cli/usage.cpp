#include "replay/frontends/cli/usage.hpp"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replay/text/terminal.hpp"

namespace beamcheck::cli {
namespace {

bool is_operand(const Parameter& parameter) { return parameter.names.empty(); }

bool takes_file(const Parameter& parameter) {
  return parameter.choices.empty() && (is_operand(parameter) || parameter.value == "FILE");
}

/// With the options that CLI11 adds by itself.
std::vector<Parameter> parameters_of(const Usage& usage) {
  std::vector<Parameter> all = usage.parameters;
  all.push_back({{"-h", "--help"}, "", "Print the help"});
  if (usage.help.name == "beamcheck") all.push_back({{"--version"}, "", "Print the version"});
  return all;
}

// The man page.

/// The zero-width `\&` keeps a dot or a quote at the start of a line from being read as a request.
std::string roff(const std::string& text) {
  return "\\&" +
         absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}});
}

std::string man_details(const Usage& usage) {
  std::string text;
  for (const Parameter& parameter : usage.parameters) {
    const std::string names = fmt::to_string(fmt::join(parameter.names, ", "));
    const bool has_both = !names.empty() && !parameter.value.empty();
    text += fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", roff(names), has_both ? " " : "",
                        roff(parameter.value), roff(parameter.help));
  }
  text += ".PP\nExamples:\n.RS\n.EX\n";
  for (const std::string& example : usage.help.examples) text += roff(example) + '\n';
  return text + ".EE\n.RE\n";
}

std::string man_section(const Usage& command) {
  std::string synopsis = "beamcheck " + command.help.name + " [OPTION...]";
  for (const Parameter& parameter : command.parameters) {
    if (is_operand(parameter)) synopsis += ' ' + parameter.value + (parameter.repeats ? "..." : "");
  }
  return fmt::format(".SS {}\n{}.\n{}", roff(synopsis), roff(command.help.summary),
                     man_details(command));
}

// bash.

std::string bash_case(std::string_view command, const Usage& usage, std::string operands) {
  std::string values;
  std::vector<std::string> options;
  for (const Parameter& parameter : parameters_of(usage)) {
    const std::string choices = fmt::to_string(fmt::join(parameter.choices, " "));
    options.insert(options.end(), parameter.names.begin(), parameter.names.end());
    if (is_operand(parameter)) {
      operands += choices;
    } else if (!parameter.value.empty()) {
      values +=
          fmt::format("        {}) words='{}' ;;\n", fmt::join(parameter.names, "|"), choices);
    }
  }
  return fmt::format(R"(    {})
      case $previous in
{}        *) if [[ $word == -* ]]; then words='{}'; else words='{}'; fi ;;
      esac
      ;;
)",
                     command, values, fmt::join(options, " "), operands);
}

std::string bash_script(const ProgramUsage& program) {
  std::string cases;
  std::string names;
  for (const Usage& command : program.commands) {
    cases += bash_case(command.help.name, command, "");
    names += command.help.name + ' ';
  }
  return fmt::format(R"(# shellcheck shell=bash
_beamcheck() {{
  local word=$2 previous=$3 command='' words=''
  ((COMP_CWORD == 1)) || command=${{COMP_WORDS[1]}}
  # Bash splits --report=json into three words.
  [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  case $command in
{}{}  esac
  COMPREPLY=()
  while read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _beamcheck beamcheck
)",
                     cases, bash_case("*", program.own, names));
}

// zsh.

/// The arguments of `_arguments`, each on a line of its own.
std::string zsh_specifications(const Usage& usage) {
  std::string text;
  for (const Parameter& parameter : parameters_of(usage)) {
    std::string action = takes_file(parameter) ? "_files" : " ";
    if (!parameter.choices.empty()) action = fmt::format("({})", fmt::join(parameter.choices, " "));
    const std::string value = parameter.value.empty() ? "" : ':' + parameter.value + ':' + action;
    const std::string help =
        absl::StrReplaceAll(parameter.help, {{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}});
    const auto add = [&](const std::string& word) { text += " \\\n      " + io::shell_word(word); };
    if (is_operand(parameter)) add((parameter.repeats ? "*" : "") + value);
    for (const std::string& name : parameter.names) {
      const bool takes_equals = name.starts_with("--") && !value.empty();
      add(fmt::format("*{}{}[{}]{}", name, takes_equals ? "=" : "", help, value));
    }
  }
  return text;
}

std::string zsh_script(const ProgramUsage& program) {
  std::string cases;
  std::string names;
  for (const Usage& command : program.commands) {
    const auto& [name, summary, examples] = command.help;
    cases += fmt::format("  {})\n    _arguments{}\n    ;;\n", name, zsh_specifications(command));
    names += fmt::format("  {}\n", io::shell_word(fmt::format("{}:{}", name, summary)));
  }
  return fmt::format(R"(#compdef beamcheck
local -a subcommands=(
{})
if ((CURRENT == 2)) || [[ $words[2] == -* ]]; then
  _arguments{} \
      ':command:{{_describe command subcommands}}'
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, zsh_specifications(program.own), cases);
}

// fish.

std::string fish_word(const std::string& text) {
  return '\'' + absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"'", "\\'"}}) + '\'';
}

std::string fish_lines(std::string_view condition, const Usage& usage) {
  std::string text;
  for (const Parameter& parameter : parameters_of(usage)) {
    text += fmt::format("complete -c beamcheck -n '{}'", condition);
    for (const std::string& name : parameter.names)
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    if (!is_operand(parameter) && !parameter.value.empty()) text += " -r";
    if (takes_file(parameter)) text += " -F";
    if (!parameter.choices.empty())
      text += fmt::format(" -f -a '{}'", fmt::join(parameter.choices, " "));
    text += fmt::format(" -d {}\n", fish_word(parameter.help));
  }
  return text;
}

std::string fish_script(const ProgramUsage& program) {
  std::string text =
      "complete -c beamcheck -f\n" + fish_lines("__fish_use_subcommand", program.own);
  for (const Usage& command : program.commands) {
    text += fmt::format("complete -c beamcheck -n __fish_use_subcommand -a {} -d {}\n",
                        command.help.name, fish_word(command.help.summary));
    text += fish_lines("__fish_seen_subcommand_from " + command.help.name, command);
  }
  return text;
}

}  // namespace

std::string man_page(const ProgramUsage& program) {
  std::string commands;
  for (const Usage& command : program.commands) commands += man_section(command);
  return fmt::format(R"(.TH BEAMCHECK 1 "" "beamcheck {}"
.SH NAME
beamcheck \- replay and check games of two laser puzzles
.SH SYNOPSIS
\fBbeamcheck\fR \fICOMMAND\fR [\fIOPTION\fR...] [\fIOPERAND\fR...]
.SH DESCRIPTION
{}
{}.SH COMMANDS
{}.SH EXIT STATUS
{}
.SH SEE ALSO
The manual, which is installed in \fIshare/doc/beamcheck\fR.
)",
                     BEAMCHECK_VERSION, roff(program.own.help.summary),
                     man_details({program.own.help, parameters_of(program.own)}), commands,
                     roff(exit_statuses));
}

std::string completion_script(const ProgramUsage& program, Shell shell) {
  switch (shell) {
    case Shell::zsh: return zsh_script(program);
    case Shell::fish: return fish_script(program);
    case Shell::bash: break;
  }
  return bash_script(program);
}

}  // namespace beamcheck::cli
