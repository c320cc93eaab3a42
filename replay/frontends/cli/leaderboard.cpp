#include "engine/wording.hpp"
#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/overwriting.hpp"
#include "replay/frontends/cli/ranking.hpp"
#include "replay/report/standings.hpp"
#include "replay/text/output.hpp"
#include "replay/text/search.hpp"
#include "replay/text/splitter.hpp"

namespace beamcheck::cli {
namespace {

class JoinReports final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"leaderboard",
            "Rank the agents in JSON reports, as one verify of all their logs would",
            {"beamcheck leaderboard monday.jsonl tuesday.jsonl",
             "beamcheck leaderboard shards --agent-from path -o agents.csv"}};
  }

  void declare(Arguments& arguments) override {
    arguments.operands("REPORT", "What `verify --report json` wrote, a folder of those, or -",
                       texts(paths_));
    arguments.option("-o,--output", "FILE", "Write here: as .json or .csv, or else as text",
                     text(output_));
    declare_agent_from(arguments, agent_from_);
    arguments.flag("--check", "Exit with the status that verify would have had", check_);
  }

  Status run() override {
    if (paths_.empty()) throw Failure("name a report or a folder, or - for standard input");
    // An earlier leaderboard may be replaced. A report is left for the search, and so is protected.
    const std::vector<io::FoundFile> reports = io::find_files(
        {paths_, {}, {holds_report(output_) ? "" : output_}, {".json", ".jsonl", ".ndjson"}});
    for (const io::FoundFile& report : reports) protect_inputs({report.path}, output_);
    io::Output out(output_);
    Leaderboard leaderboard(agent_from_.value_or(AgentFrom::log));
    for (const io::FoundFile& report : reports) add_report(report, leaderboard);
    const Standings standings = leaderboard.standings();
    out.write(is_summary_name(output_) ? summary_for(output_, standings) : to_text(standings));
    out.commit();
    tell_of_gaps();
    return check_ ? status_ : Status::passed;
  }

 private:
  // A ranking with a hole in it would be wrong, so any fault ends the command.
  void add_report(const io::FoundFile& report, Leaderboard& leaderboard) try {
    if (!report.problem.empty()) throw ReadError(report.problem);
    json::Splitter lines(io::TextInput::open(report.path));
    auto line = lines.next();
    if (!line) throw ReadError("the report is empty");
    for (; line; line = lines.next()) add_run(*line, leaderboard);
  } catch (const std::runtime_error& error) {
    throw Failure(fmt::format("{}: {}", report.path, error.what()));
  }

  void add_run(const json::Record& line, Leaderboard& leaderboard) {
    const Entry run = read_entry(line, parser_);
    try {
      leaderboard.add(run);
    } catch (const ReadError& error) {
      throw ReadError(error.describe(line));
    }
    status_ = std::max(status_, status_of(run.result));
    if (!run.is_ranked) ++unranked_;
    if (!run.level_ids.empty() && run.moves_id.empty()) ++old_runs_;
  }

  void tell_of_gaps() const {
    if (unranked_ > 0) {
      tell(counted(unranked_, "run") + " had no init in the server's log, and counted for nobody");
    }
    if (old_runs_ == 0) return;
    tell(fmt::format(
        R"(the reports of {} are from beamcheck 0.1 and lack "movesId", "levelIds" and "seenGame", )"
        "so copies, unfinished runs and unreadable ones may be counted otherwise than by verify",
        counted(old_runs_, "run")));
  }

  std::vector<std::string> paths_;
  std::string output_;
  std::optional<AgentFrom> agent_from_;
  bool check_ = false;
  json::Parser parser_;
  Status status_ = Status::passed;
  long long unranked_ = 0;
  long long old_runs_ = 0;
};

}  // namespace

std::unique_ptr<Command> leaderboard_command() { return std::make_unique<JoinReports>(); }

}  // namespace beamcheck::cli
