#include "replay/frontends/cli/commands.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/results.hpp"
#include "replay/frontends/cli/setup_options.hpp"
#include "replay/report/difference.hpp"
#include "replay/report/draw.hpp"
#include "replay/report/words.hpp"
#include "replay/verify/judge.hpp"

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
    setup_options_.declare(arguments);
    results_.declare(arguments);
    arguments.option("--step", "N", "Only the state after this step; 0 is the start",
                     number(step_, std::size_t{0}, max_steps));
    arguments.option("--id", "ID", "Only the transcripts with this id", text(id_));
    arguments.option("--run", "N", "Only this run of each file, counted from 1",
                     number_from(run_, 1));
    arguments.exclusive({"--id", "--run"});
    arguments.flag("--grade", "Mark each edit best, wasted or blunder, beside a better one",
                   grade_);
  }

  Status run() override {
    const ReadOptions options = setup_options_.load(inputs_.options);
    if (run_ != 0) inputs_.options.jobs = 1;  // Runs are then met in order, and can be counted.
    results_.open();
    palette_ = results_.palette();
    results_.add_each(inputs_, setup_options_.files(), options, std::bind_front(&Show::show, this));
    if ((id_ || run_ != 0) && !found_) {
      results_.add({.status = Status::trouble,
                    .remarks = {id_ ? "no transcript has the id " + in_quotes(*id_)
                                    : fmt::format("there is no run {}", run_)},
                    .is_gap = true});
    }
    return results_.finish();
  }

 private:
  using Drawings = std::map<std::size_t, std::string>;  ///< By step.

  Result show(const Transcript& transcript) {
    // Drawing costs far more than judging, so it is not spent on the transcripts of other ids.
    if (id_ && !may_have_id(judge(transcript))) return {};
    if (run_ != 0 && number_in_its_file(transcript) != run_) return {};
    Drawings drawings;
    Grader grader;
    const Judgement verdict =
        judge(transcript, {.keep_moves = true}, [&](const Session& session, FieldSet /*wrong*/) {
          const auto grade = grade_ ? grader.see(session) : std::nullopt;
          if (step_ && step_ != session.step()) return;
          drawings[session.step()] =
              draw_state(session, palette_) + (grade ? draw_grade(*grade, palette_) : "");
        });
    Result result = result_of(transcript, verdict, drawings);
    if (!verdict.id.is_null() || run_ != 0) result.then = [this] { found_ = true; };
    return result;
  }

  std::uint64_t number_in_its_file(const Transcript& transcript) {
    if (std::exchange(file_, transcript.source) != transcript.source) runs_in_file_ = 0;
    return ++runs_in_file_;
  }

  /// A record too broken to have an id may be the one asked for.
  [[nodiscard]] bool may_have_id(const Judgement& verdict) const {
    return verdict.id.is_null() ? verdict.result == Judgement::Result::unreadable
                                : label_text(verdict.id) == id_;
  }

  [[nodiscard]] Result result_of(const Transcript& transcript, const Judgement& verdict,
                                 const Drawings& drawings) const {
    if (verdict.result == Judgement::Result::unreadable)
      return trouble_with(transcript, verdict.message);
    if (drawings.empty()) {
      return trouble_with(
          transcript, fmt::format("line {}: there is no step {}: the transcript has {}",
                                  verdict.line, step_.value(), counted(verdict.run.steps, "step")));
    }
    std::string text = title_of(verdict) + "\n\n";
    for (const auto& [step, drawing] : drawings)
      text += drawing + mismatch_at(step, verdict) + '\n';
    return {.output = std::move(text)};
  }

  [[nodiscard]] std::string mismatch_at(std::size_t step, const Judgement& verdict) const {
    const auto later = std::ranges::find(verdict.later_mismatches, step, &LaterMismatch::step);
    std::string also = later == verdict.later_mismatches.end() ? "" : draw_later_mismatch(*later);
    if (!verdict.mismatch || focus_of(verdict) != step) return also;
    const std::string heading = palette_.paint(io::Colour::red, "Mismatch");
    if (verdict.mismatch->is_finding)
      return fmt::format("{} at {}\n{}", heading, io::printable(verdict.message), also);
    return fmt::format("{}:\n{}", heading,
                       draw_differences(verdict.mismatch->differences, palette_));
  }

  Inputs inputs_;
  SetupOptions setup_options_;
  Results results_;
  std::optional<std::size_t> step_;
  std::optional<std::string> id_;
  std::uint64_t run_ = 0;
  std::shared_ptr<const std::string> file_;
  std::uint64_t runs_in_file_ = 0;
  io::Palette palette_;
  bool grade_ = false;
  bool found_ = false;
};

}  // namespace

std::unique_ptr<Command> show_command() { return std::make_unique<Show>(); }

}  // namespace beamcheck::cli
