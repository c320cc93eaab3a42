#include "replay/check/judge.hpp"
#include "replay/cli/commands.hpp"
#include "replay/cli/results.hpp"
#include "replay/cli/takes.hpp"
#include "replay/report/difference.hpp"
#include "replay/report/draw.hpp"
#include "replay/report/words.hpp"

namespace beamcheck::cli {
namespace {

class Show final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"show",
            "Draw each state of a transcript",
            {"beamcheck show run.json", "beamcheck show runs.jsonl --id run-17 --step 7"}};
  }

  void declare(Arguments& arguments) override {
    inputs_.declare(arguments);
    exam_.declare(arguments);
    results_.declare(arguments);
    arguments.option("--step", "N", "Only the state after this step; 0 is the start",
                     number(step_, std::size_t{0}, max_steps));
    arguments.option("--id", "ID", "Only the transcripts with this id", text(id_));
    arguments.flag("--grade", "Mark each edit best, wasted or blunder, beside a better one",
                   grade_);
  }

  Status run() override {
    inputs_.import.exam = criteria_.exam = exam_.load();
    results_.open();
    palette_ = results_.palette();
    results_.add_each(inputs_, exam_.files(), [this](const Entry& entry, json::Parser& parser) {
      return show(entry, parser);
    });
    if (id_ && !found_) {
      results_.add(
          {.status = Status::trouble, .remarks = {"no transcript has the id " + in_quotes(*id_)}});
    }
    return results_.finish();
  }

 private:
  Result show(const Entry& entry, json::Parser& parser) {
    const Verdict verdict = judge(entry, parser, criteria_);
    // A record too broken to have an id may be the one asked for.
    const bool readable = verdict.result != Verdict::Result::unreadable;
    if (id_ && label_text(verdict.id) != *id_ && (readable || !verdict.id.is_null())) return {};
    Result result = readable ? drawn(entry, parser, verdict) : trouble_with(entry, verdict.message);
    if (!verdict.id.is_null()) result.then = [this] { found_ = true; };
    return result;
  }

  Result drawn(const Entry& entry, json::Parser& parser, const Verdict& verdict) const {
    if (step_ > verdict.run.steps) {
      return trouble_with(
          entry, fmt::format("line {}: there is no step {}: the transcript has {}", verdict.line,
                             *step_, counted(verdict.run.steps, "step")));
    }
    std::string text = title_of(verdict) + "\n\n";
    Grader grader;
    judge(entry, parser, criteria_, [&](const Session& session, FieldSet /*wrong*/) {
      const auto grade = grade_ ? grader.see(session) : std::nullopt;
      if (step_ && step_ != session.step()) return;
      text += draw_state(session, palette_) + (grade ? draw_grade(*grade, palette_) : "") +
              mismatch_at(session.step(), verdict) + '\n';
    });
    return {.output = std::move(text)};
  }

  [[nodiscard]] std::string mismatch_at(std::size_t step, const Verdict& verdict) const {
    if (!verdict.mismatch || verdict.mismatch->step != step) return {};
    const std::string heading = palette_.paint(io::Colour::red, "Mismatch");
    if (verdict.mismatch->is_finding)
      return fmt::format("{} at {}\n", heading, io::printable(verdict.message));
    return fmt::format("{}:\n{}", heading,
                       draw_differences(verdict.mismatch->differences, palette_));
  }

  Inputs inputs_;
  ExamOptions exam_;
  Results results_;
  std::optional<std::size_t> step_;
  std::optional<std::string> id_;
  Criteria criteria_;
  io::Palette palette_;
  bool grade_ = false;
  bool found_ = false;
};

}  // namespace

std::unique_ptr<Command> show_command() { return std::make_unique<Show>(); }

}  // namespace beamcheck::cli
