#include "replay/report/text_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replay/report/difference.hpp"
#include "replay/report/reports.hpp"
#include "replay/report/standings.hpp"
#include "replay/report/words.hpp"

namespace beamcheck {
namespace {

using io::Colour;

std::string heading(const Judgement& verdict, const io::Palette& palette) {
  constexpr std::array colours{Colour::green, Colour::red, Colour::yellow, Colour::red};
  const Colour colour = colours[static_cast<int>(verdict.result)];
  const bool is_bare = is_bare_pass(verdict);
  return fmt::format("{} {}",
                     palette.paint(is_bare ? Colour::yellow : colour, name(verdict.result)),
                     title_of(verdict));
}

std::string course(const Judgement& verdict) {
  const Run& run = verdict.run;
  std::size_t refused = 0;
  for (const auto& [refusal, count] : run.refused) refused += count;
  const std::size_t checked = verdict.checked.states;
  return fmt::format("{}{}{}, {} checked, {} {}, {}{}", counted(run.steps, "step"),
                     refused > 0 ? fmt::format(" ({} refused)", refused) : "",
                     run.inferred > 0 ? fmt::format(", {} inferred", run.inferred) : "",
                     checked > 0 ? counted(checked, "state") : "no claims",
                     penalty_name(game_of(*run.setup)), run.penalty,
                     run.complete ? "complete" : "not complete",
                     run.origin == SetupOrigin::builtin ? ", on the built-in levels" : "");
}

std::string accepting_command(const Judgement& verdict, const TextStyle& style) {
  if (!style.suggests_commands) return {};
  // An agent's log is evidence, not a golden to bring up to date.
  if (!verdict.agent.is_null() || !is_one_of(verdict.format, {"native", "actions"})) return {};
  const std::string& source = *verdict.source;
  const std::string file =
      io::shell_word(source != "-" && source[0] == '-' ? "./" + source : source);
  const bool in_place = verdict.format == "native" && source != "-" && !source.starts_with("/dev/");
  return fmt::format("  to accept the change: beamcheck record {}{}{}{}\n",
                     in_place ? "--update " : "", file, style.setup_options,
                     in_place ? "" : " -o recorded.jsonl");
}

std::string grade_text(const LaserGrade& grade) {
  const auto [best, wasted, blunders] = grade.by_merit;
  return fmt::format("{} solved, par {}, excess {}; edits: {} best, {} wasted, {}",
                     counted(grade.levels_solved, "level"), grade.par, grade.excess, best, wasted,
                     counted(blunders, "blunder"));
}

std::string grade_text(const ReflectionGrade& grade) {
  return fmt::format("{} of {} edges right", grade.edges_right, grade.edges);
}

std::string statement_text(const Verdict::Statement& statement, const io::Palette& palette) {
  return fmt::format(
      "  {} \"{}\"\n  the truth: {}\n",
      statement.holds ? "statement:" : palette.paint(Colour::red, "false statement:"),
      io::printable(statement.text), statement.truth);
}

std::string totals(const Standings& standings) {
  Attempts all;
  for (const Standing& standing : standings) all += standing.attempts;
  std::vector<std::string> counts;
  for (const Judgement::Result result : all_results) {
    const std::size_t count = all.by_result[static_cast<int>(result)];
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name(result)));
  }
  const std::string lies = all.false_statements == 0
                               ? ""
                               : fmt::format("{} ended with a false statement.\n",
                                             counted(all.false_statements, "transcript"));
  return fmt::format("{}: {}. {} replayed, {} checked.\n{}", counted(all.count, "transcript"),
                     fmt::join(counts, ", "), counted(all.steps, "step"),
                     counted(all.checked, "state"), lies);
}

class TextReport final : public Report {
 public:
  TextReport(TextStyle style, bool quiet) : style_(std::move(style)), quiet_(quiet) {}

  [[nodiscard]] std::string render(const Judgement& verdict) const override {
    const bool is_plain = verdict.result == Judgement::Result::pass &&
                          verdict.notes.list().empty() && !has_false_statement(verdict);
    return quiet_ && is_plain ? "" : to_text(verdict, style_);
  }

  void add(const Judgement& verdict, std::string_view rendered, const Write& write) override {
    ++transcripts_;
    if (verdict.run.setup && verdict.checked.states == 0) ++without_claims_;
    write(rendered);
  }

  [[nodiscard]] bool needs_leaderboard() const override { return true; }

  void finish(const Leaderboard& leaderboard, const Write& write) override {
    const Standings standings = leaderboard.standings();
    if (transcripts_ > 1) write(to_text(standings) + '\n');
    write(totals(standings));
    if (without_claims_ == 0) return;
    write(fmt::format("{} made no claim, so only the moves were judged.\n",
                      counted(without_claims_, "transcript")));
  }

 private:
  TextStyle style_;
  bool quiet_;
  std::size_t transcripts_ = 0;
  std::size_t without_claims_ = 0;
};

}  // namespace

std::string to_text(const Judgement& verdict, const TextStyle& style) {
  std::string text = heading(verdict, style.palette);
  if (verdict.run.setup) text += ": " + course(verdict);
  text += '\n';
  if (is_bare_pass(verdict))
    text += "  no claim was checked: this pass says only that the moves can be replayed\n";
  if (const auto& grade = verdict.run.grade) {
    text += fmt::format("  grade: {}\n",
                        std::visit([](const auto& of) { return grade_text(of); }, *grade));
  }
  for (const std::string& note : verdict.notes.list()) {
    text += fmt::format("  note: {}\n", io::printable(note));
  }
  if (verdict.statement) text += statement_text(*verdict.statement, style.palette);
  const bool has_false_claim = verdict.mismatch && !verdict.mismatch->is_finding;
  if (has_false_claim) {
    text += draw_mismatch(*verdict.mismatch, style.palette) + accepting_command(verdict, style);
  } else if (!verdict.message.empty()) {
    text += fmt::format("  {}\n", io::printable(verdict.message));
  }
  return text;
}

std::unique_ptr<Report> text_report(TextStyle style, bool quiet) {
  return std::make_unique<TextReport>(std::move(style), quiet);
}

}  // namespace beamcheck
