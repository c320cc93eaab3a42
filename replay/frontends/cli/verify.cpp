#include "beamcheck/verify.hpp"

#include "engine/wording.hpp"
#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/ranking.hpp"
#include "replay/frontends/cli/results.hpp"
#include "replay/frontends/cli/setup_options.hpp"
#include "replay/report/reports.hpp"
#include "replay/text/gzip.hpp"

namespace beamcheck::cli {
namespace {

enum class Format : std::uint8_t { text, json, junit, csv, html };

constexpr std::array<std::pair<std::string_view, Format>, 5> report_names{{{"text", Format::text},
                                                                           {"json", Format::json},
                                                                           {"junit", Format::junit},
                                                                           {"csv", Format::csv},
                                                                           {"html", Format::html}}};

/// The report that a file's name asks for.
Format report_for(const std::string& path) {
  constexpr std::array<std::pair<std::string_view, Format>, 7> by_ending{{
      {".json", Format::json},
      {".jsonl", Format::json},
      {".ndjson", Format::json},
      {".xml", Format::junit},
      {".csv", Format::csv},
      {".html", Format::html},
      {".htm", Format::html},
  }};
  const std::string name = io::unpacked_name(path);
  for (const auto& [ending, format] : by_ending) {
    if (name.ends_with(ending)) return format;
  }
  return Format::text;
}

class Verify final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "verify",
        "Replay transcripts and check every claim",
        {"beamcheck verify logs",
         "beamcheck verify logs --levels levels.json --report html -o report.html",
         "beamcheck verify logs --grade --summary agents.csv",
         "beamcheck verify runs.jsonl --levels builtin --require legal,complete --report json"}};
  }

  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    setup_options_.declare(arguments);
    results_.declare(arguments);
    arguments.option("--report", "FORMAT",
                     "text, json, junit, csv or html (default: by -o's name, or text)",
                     choice(format_, report_names));
    arguments.option("--require", "LIST",
                     "Insist on any of legal,checked,complete,optimal,truthful",
                     comma_separated([this](const std::string& word) {
                       inputs_.options.require.insert(parse_choice(word, requirement_names));
                     }));
    arguments.flag("--grade", "Measure each run and each edit against par", inputs_.options.grade);
    arguments.option("--summary", "FILE", "Write the leaderboard, as .json or .csv",
                     [this](const std::string& path) {
                       if (!is_summary_name(path))
                         throw Failure("the name must end in .json or .csv");
                       text(summary_path_)(path);
                     });
    declare_agent_from(arguments, agent_from_);
    arguments.flag("-q,--quiet", "Leave plain passes out of the text report", quiet_);
  }

  Status run() override {
    if (!format_) format_ = report_for(results_.path());
    VerifyOptions options = setup_options_.added_to(inputs_.options);
    options.keep_moves = format_ == Format::html;
    options.grade = options.grade || options.keep_moves;
    const Verifier verifier(options);
    results_.open();
    std::optional<io::Output> summary;
    if (!summary_path_.empty()) summary.emplace(results_.second_output(summary_path_));
    report_ = make_report();
    leaderboard_.emplace(agent_from_.value_or(AgentFrom::log));
    ranks_agents_ = summary || report_->needs_leaderboard();
    write_(report_->heading());
    verifier.verify_in_stages(results_.files_of(inputs_, setup_options_.files()),
                              std::bind_front(&Verify::render, this));
    report_->finish(*leaderboard_, write_);
    if (summary) {
      summary->write(summary_for(summary_path_, leaderboard_->standings()));
      summary->commit();
    }
    const Status status = results_.finish();
    tell_of_failures();
    return status;
  }

 private:
  [[nodiscard]] std::unique_ptr<Report> make_report() const {
    // Each of these options says that the runs are to be compared.
    const bool compares = inputs_.options.grade || agent_from_ || !summary_path_.empty() ||
                          !setup_options_.levels.empty() || !setup_options_.puzzle.empty();
    const Goldens goldens = compares ? Goldens::ranked : Goldens::unranked;
    switch (*format_) {
      case Format::json: return json_report();
      case Format::junit: return junit_report(setup_options_.retyped());
      case Format::csv: return csv_report();
      case Format::html: return html_report(setup_options_.retyped() + inputs_.retyped(), goldens);
      case Format::text: break;
    }
    return text_report({results_.palette(), setup_options_.retyped()}, quiet_, goldens);
  }

  /// Runs on any thread; what it returns runs in order.
  std::function<void()> render(Verdict verdict) {
    std::string rendered = report_->render(verdict.judgement());
    auto entry = ranks_agents_ ? std::optional(entry_of(verdict.judgement())) : std::nullopt;
    return [this, verdict = std::move(verdict), rendered = std::move(rendered),
            entry = std::move(entry)] {
      const Judgement& judgement = verdict.judgement();
      ++transcripts_;
      if (!verdict.passed()) ++failures_;
      report_->add(judgement, entry ? leaderboard_->add(*entry) : Leaderboard::Receipt{}, rendered,
                   write_);
      results_.add({.status = status_of(verdict.result())}, judgement.bytes);
    };
  }

  /// A report in a file would otherwise leave the exit status unexplained.
  void tell_of_failures() const {
    const std::string& path = results_.path();
    if (failures_ == 0 || path.empty() || path == "-") return;
    tell(fmt::format("{} of {} did not pass; see {}", failures_,
                     counted(transcripts_, "transcript"), path));
  }

  Inputs inputs_;
  SetupOptions setup_options_;
  Results results_;
  std::optional<Format> format_;
  std::string summary_path_;
  std::optional<AgentFrom> agent_from_;
  bool quiet_ = false;
  std::unique_ptr<Report> report_;
  std::optional<Leaderboard> leaderboard_;
  bool ranks_agents_ = false;
  long long transcripts_ = 0;
  long long failures_ = 0;
  Report::Write write_ = [this](std::string_view text) { results_.write(text); };
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace beamcheck::cli
