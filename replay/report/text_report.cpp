#include "replay/report/text_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "replay/report/difference.hpp"
#include "replay/report/reports.hpp"
#include "replay/report/standings.hpp"
#include "replay/report/totals.hpp"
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

std::string run_summary(const Judgement& verdict) {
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
  const bool in_place = verdict.format == "native" && source != "-" && !source.starts_with("/dev/");
  return fmt::format("  to accept the change: beamcheck record {}{}{}{}\n",
                     in_place ? "--update " : "", io::path_word(source), style.setup_options,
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

std::string later_mismatches_text(const Judgement& verdict) {
  constexpr std::size_t most_steps = 3;
  std::string text;
  std::size_t shown = verdict.mismatch->is_finding ? 0 : verdict.mismatch->differences.size();
  const std::span later = verdict.later_mismatches;
  for (const LaterMismatch& one : later.first(std::min(later.size(), most_steps))) {
    text += draw_later_mismatch(one);
    shown += one.differences.size();
  }
  if (verdict.checked.false_claims <= shown) return text;
  return fmt::format("{}  and {}\n", text,
                     counted(verdict.checked.false_claims - shown, "more false claim"));
}

std::string place_text(const SuitePlace& place) {
  if (place.set == nullptr || place.suite->outline() == nullptr) return {};
  return fmt::format(", on set {}{}", place.set->number,
                     place.set->tier.empty() ? "" : " (" + io::excerpt(place.set->tier) + ')');
}

std::string totals_text(const Totals& totals) {
  std::vector<std::string> counts;
  for (const Judgement::Result result : all_results) {
    const std::size_t count = totals.by_result[static_cast<int>(result)];
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name(result)));
  }
  std::string text = fmt::format("{}: {}. {} replayed, {} checked.\n",
                                 counted(totals.runs, "transcript"), fmt::join(counts, ", "),
                                 counted(totals.steps, "step"), counted(totals.checked, "state"));
  const auto add = [&](std::size_t count, std::string_view words) {
    if (count > 0) text += fmt::format("{} {}.\n", counted(count, "transcript"), words);
  };
  add(totals.false_statements, "ended with a false statement");
  add(totals.without_claims, "made no claim, so only the moves were judged");
  add(totals.unranked, "had no init in the server's log, and counted for nobody");
  return text;
}

class TextReport final : public Report {
 public:
  TextReport(TextStyle style, bool quiet, Goldens goldens)
      : style_(std::move(style)), quiet_(quiet), goldens_(goldens) {}

  [[nodiscard]] std::string render(const Judgement& verdict) const override {
    const bool is_plain = verdict.result == Judgement::Result::pass &&
                          verdict.notes.list().empty() && !has_false_statement(verdict);
    return quiet_ && is_plain ? "" : to_text(verdict, style_);
  }

  void add(const Judgement& verdict, const Leaderboard::Receipt& /*receipt*/,
           std::string_view rendered, const Write& write) override {
    totals_.add(verdict);
    write(rendered);
  }

  [[nodiscard]] bool needs_leaderboard() const override { return true; }

  void finish(const Leaderboard& leaderboard, const Write& write) override {
    const bool ranks = goldens_ == Goldens::ranked || !totals_.has_only_goldens();
    if (ranks && totals_.runs > 1) write(to_text(leaderboard.standings()) + '\n');
    write(totals_text(totals_));
  }

 private:
  TextStyle style_;
  bool quiet_;
  Goldens goldens_;
  Totals totals_;
};

}  // namespace

std::string to_text(const Judgement& verdict, const TextStyle& style) {
  std::string text = heading(verdict, style.palette);
  if (verdict.run.setup) text += ": " + run_summary(verdict) + place_text(verdict.place);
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
    text += draw_mismatch(*verdict.mismatch, style.palette);
  } else if (!verdict.message.empty()) {
    text += fmt::format("  {}\n", io::printable(verdict.message));
  }
  if (verdict.mismatch) text += later_mismatches_text(verdict);
  return has_false_claim ? text + accepting_command(verdict, style) : text;
}

std::unique_ptr<Report> text_report(TextStyle style, bool quiet, Goldens goldens) {
  return std::make_unique<TextReport>(std::move(style), quiet, goldens);
}

}  // namespace beamcheck
