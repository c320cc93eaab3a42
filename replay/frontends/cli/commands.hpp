#pragma once

#include <memory>

#include "replay/frontends/cli/command_line.hpp"

namespace beamcheck::cli {

std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> leaderboard_command();
std::unique_ptr<Command> record_command();
std::unique_ptr<Command> show_command();
std::unique_ptr<Command> solve_command();
std::unique_ptr<Command> generate_command();
std::unique_ptr<Command> trace_command();
std::unique_ptr<Command> icons_command();
std::unique_ptr<Command> play_command();
std::unique_ptr<Command> serve_command();
std::unique_ptr<Command> conform_command();

}  // namespace beamcheck::cli
