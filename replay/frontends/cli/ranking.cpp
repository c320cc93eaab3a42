#include "replay/frontends/cli/ranking.hpp"

#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/report/standings.hpp"

namespace beamcheck::cli {

void declare_agent_from(Arguments& arguments, std::optional<AgentFrom>& agent_from) {
  constexpr std::array<std::pair<std::string_view, AgentFrom>, 2> sources{
      {{"log", AgentFrom::log}, {"path", AgentFrom::path}}};
  arguments.option("--agent-from", "WHERE", "log (the default), or path to trust only the folder",
                   choice(agent_from, sources));
}

bool is_summary_name(const std::string& path) {
  return lowercase(path).ends_with(".json") || lowercase(path).ends_with(".csv");
}

std::string summary_for(const std::string& path, const Standings& standings) {
  if (lowercase(path).ends_with(".csv")) return to_csv(standings);
  return json::write(to_json(standings), json::Layout::diff) + '\n';
}

Status status_of(Judgement::Result result) {
  if (result == Judgement::Result::unreadable) return Status::trouble;
  return result == Judgement::Result::pass ? Status::passed : Status::failed;
}

}  // namespace beamcheck::cli
