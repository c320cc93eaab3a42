#pragma once

#include <optional>
#include <string>

#include "replay/frontends/cli/command_line.hpp"
#include "replay/leaderboard/leaderboard.hpp"

// What `verify` and `leaderboard` have in common.

namespace beamcheck::cli {

void declare_agent_from(Arguments& arguments, std::optional<AgentFrom>& agent_from);

/// Whether a file's name asks for the leaderboard as JSON or CSV.
bool is_summary_name(const std::string& path);

/// The content of such a file.
std::string summary_for(const std::string& path, const Standings& standings);

Status status_of(Judgement::Result result);

}  // namespace beamcheck::cli
