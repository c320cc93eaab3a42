#include "replay/report/text_report.hpp"

#include <fmt/format.h>

#include <numeric>

#include "replay/report/difference.hpp"
#include "replay/report/words.hpp"

namespace beamcheck {
namespace {

using io::Colour;

std::string heading(const Verdict& verdict, const io::Palette& palette) {
  constexpr std::array colours{Colour::green, Colour::red, Colour::yellow, Colour::red};
  const Colour colour = colours[static_cast<int>(verdict.result)];
  return fmt::format("{} {}", palette.paint(colour, name(verdict.result)), title_of(verdict));
}

std::string course(const Verdict& verdict) {
  const Run& run = verdict.run;
  std::size_t refused = 0;
  for (const auto& [refusal, count] : run.refused) refused += count;
  const std::size_t checked = verdict.checked.states;
  return fmt::format("{}{}, {} checked, {} {}, {}{}", counted(run.steps, "step"),
                     refused > 0 ? fmt::format(" ({} refused)", refused) : "",
                     checked > 0 ? counted(checked, "state") : "no claims",
                     penalty_name(game_of(*run.setup)), run.penalty,
                     run.complete ? "complete" : "not complete",
                     run.origin == SetupOrigin::builtin ? ", on the built-in levels" : "");
}

std::string accepting_command(const Verdict& verdict, const TextStyle& style) {
  const std::string& source = *verdict.source;
  const std::string file =
      io::shell_word(source != "-" && source[0] == '-' ? "./" + source : source);
  const bool in_place =
      verdict.format == LogFormat::native && source != "-" && !source.starts_with("/dev/");
  return fmt::format("  to accept the change: beamcheck record {}{}{}{}\n",
                     in_place ? "--update " : "", file, style.exam_options,
                     in_place ? "" : " -o recorded.jsonl");
}

}  // namespace

std::string to_text(const Verdict& verdict, const TextStyle& style) {
  std::string text = heading(verdict, style.palette);
  if (verdict.run.setup) text += ": " + course(verdict);
  text += '\n';
  for (const std::string& note : verdict.notes.list()) {
    text += fmt::format("  note: {}\n", io::printable(note));
  }
  const bool has_false_claim = verdict.mismatch && !verdict.mismatch->is_finding;
  if (has_false_claim) {
    text += draw_mismatch(*verdict.mismatch, style.palette) + accepting_command(verdict, style);
  } else if (!verdict.message.empty()) {
    text += fmt::format("  {}\n", io::printable(verdict.message));
  }
  return text;
}

void Tally::add(const Verdict& verdict) {
  ++results_[static_cast<int>(verdict.result)];
  steps_ += verdict.run.steps;
  checked_states_ += verdict.checked.states;
  if (verdict.run.setup && verdict.checked.states == 0) ++without_claims_;
}

std::string Tally::to_text() const {
  std::vector<std::string> counts;
  for (const Verdict::Result result : all_results) {
    const std::size_t count = results_[static_cast<int>(result)];
    if (count > 0) counts.push_back(fmt::format("{} {}", count, name(result)));
  }
  const std::size_t total = std::accumulate(results_.begin(), results_.end(), std::size_t{0});
  std::string text = fmt::format("{}: {}. {} replayed, {} checked.\n", counted(total, "transcript"),
                                 fmt::join(counts, ", "), counted(steps_, "step"),
                                 counted(checked_states_, "state"));
  if (without_claims_ > 0) {
    text += fmt::format("{} made no claim, so only the moves were judged.\n",
                        counted(without_claims_, "transcript"));
  }
  return text;
}

}  // namespace beamcheck
