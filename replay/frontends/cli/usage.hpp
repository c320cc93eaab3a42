#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "replay/frontends/cli/command_line.hpp"

// The man page and the shells' completion, written from the arguments that the commands declare.

namespace beamcheck::cli {

struct Usage {
  Command::Help help;
  std::vector<Parameter> parameters;
};

struct ProgramUsage {
  Usage own;
  std::vector<Usage> commands;
};

enum class Shell : std::uint8_t { bash, zsh, fish };

inline constexpr std::array<std::pair<std::string_view, Shell>, 3> shell_names{
    {{"bash", Shell::bash}, {"zsh", Shell::zsh}, {"fish", Shell::fish}}};

inline constexpr const char* exit_statuses =
    "0 all passed; 1 something is false, unmet or unsolvable;\n"
    "2 something could not be read or done.";

std::string man_page(const ProgramUsage& program);
std::string completion_script(const ProgramUsage& program, Shell shell);

}  // namespace beamcheck::cli
