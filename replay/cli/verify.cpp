#include "replay/check/judge.hpp"
#include "replay/cli/commands.hpp"
#include "replay/cli/results.hpp"
#include "replay/cli/takes.hpp"
#include "replay/report/json_report.hpp"
#include "replay/report/text_report.hpp"

namespace beamcheck::cli {
namespace {

enum class Report : std::uint8_t { text, json };

constexpr std::array<std::pair<std::string_view, Report>, 2> report_names{
    {{"text", Report::text}, {"json", Report::json}}};

Status status_of(Verdict::Result result) {
  if (result == Verdict::Result::unreadable) return Status::trouble;
  return result == Verdict::Result::pass ? Status::passed : Status::failed;
}

class Verify final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {
        "verify",
        "Replay transcripts and check every claim",
        {"beamcheck verify corpus/golden",
         "beamcheck verify runs.jsonl --levels builtin --require legal,complete --report json"}};
  }

  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    exam_.declare(arguments);
    results_.declare(arguments);
    arguments.option("--report", "FORMAT", "text (the default) or json",
                     choice(report_, report_names));
    arguments.option("--require", "LIST", "Also insist on any of legal,checked,complete,optimal",
                     comma_separated([this](const std::string& word) {
                       criteria_.required.insert(parse_choice(word, requirement_names));
                     }));
    arguments.flag("-q,--quiet", "Leave plain passes out of the text report", quiet_);
  }

  Status run() override {
    criteria_.exam = exam_.load();
    results_.open();
    style_ = {results_.palette(), exam_.retyped()};
    results_.add_each(inputs_, exam_.files(), [this](const Entry& entry, json::Parser& parser) {
      Verdict verdict = judge(entry, parser, criteria_);
      return Result{.status = status_of(verdict.result),
                    .output = rendered(verdict),
                    .then = [this, verdict = std::move(verdict)] { tally_.add(verdict); }};
    });
    if (report_ == Report::text) results_.add({.output = tally_.to_text()});
    return results_.finish();
  }

 private:
  [[nodiscard]] std::string rendered(const Verdict& verdict) const {
    if (report_ == Report::json) return json::write(to_json(verdict)) + '\n';
    const bool is_plain = verdict.result == Verdict::Result::pass && verdict.notes.list().empty();
    return quiet_ && is_plain ? "" : to_text(verdict, style_);
  }

  Inputs inputs_;
  ExamOptions exam_;
  Results results_;
  Report report_ = Report::text;
  Criteria criteria_;
  bool quiet_ = false;
  TextStyle style_;
  Tally tally_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace beamcheck::cli
