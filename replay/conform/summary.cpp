#include "replay/conform/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "engine/wording.hpp"
#include "replay/report/difference.hpp"
#include "replay/report/junit.hpp"
#include "replay/verify/judge.hpp"
#include "replay/verify/judgement_json.hpp"
#include "replay/verify/mismatch.hpp"

namespace beamcheck::conform {
namespace {

std::string text_of(const Counterexample& example) {
  return json::write(transcript_of(example), json::Layout::diff) + '\n';
}

/// What `verify` says about the saved transcript.
Mismatch mismatch_in(const Counterexample& example, const Scope& scope) {
  const std::size_t lines_before = example.earlier.empty() ? 0 : example.earlier.size() + 1;
  const Judgement verdict =
      judge_native_text(std::string(lines_before, '\n') + text_of(example), scope.score_rule);
  if (!verdict.mismatch) throw Untestable("the failing case cannot be read: " + verdict.message);
  return *verdict.mismatch;
}

std::string message_of(const Result& result, const Scope& scope) {
  if (!result.counterexample) return result.trouble;
  const Counterexample& example = *result.counterexample;
  if (example.fault == FailureKind::mismatch) return summary(mismatch_in(example, scope));
  return fmt::format("step {}: {}", example.script.moves.size(), example.message);
}

std::string indented(const std::string& message) {
  std::string text;
  std::istringstream lines(message);
  for (std::string line; std::getline(lines, line);) {
    text += (text.empty() ? "  " : "    ") + io::printable(line) + '\n';
  }
  return text;
}

/// Of many moves, only the first and the last few are shown.
std::string draw_script(const Script& script) {
  constexpr std::size_t shown_at_each_end = 20;
  const auto& [setup, moves, seed] = script;
  std::string text = fmt::format("  {}: {}\n", setup_key(game_of(*setup)),
                                 io::excerpt(json::write(to_json(*setup)), 2000));
  for (std::size_t move = 0; move < moves.size(); ++move) {
    if (move < shown_at_each_end || move + shown_at_each_end >= moves.size()) {
      text += fmt::format("  move {}: {}\n", move + 1, io::excerpt(json::write(moves[move]), 200));
    } else if (move == shown_at_each_end) {
      text += "  ...\n";
    }
  }
  return text;
}

std::string draw_earlier(const std::vector<Script>& games) {
  if (games.empty()) return {};
  const std::string text =
      fmt::format("  It fails only after {}", counted(games.size(), "earlier game"));
  if (games.size() > 1) return text + ".\n";
  return text + ":\n" + draw_script(games.front()) + "  and then:\n";
}

std::string draw_result(const Result& result, const Scope& scope, const io::Palette& palette) {
  if (!result.counterexample) return indented(result.trouble);
  const Counterexample& example = *result.counterexample;
  const std::string text = draw_earlier(example.earlier) + draw_script(example.script);
  if (example.fault != FailureKind::mismatch) return text + indented(message_of(result, scope));
  return text + draw_mismatch(mismatch_in(example, scope), palette);
}

/// The verdict on a result that did not pass.
std::string_view verdict_of(const Result& result) {
  return result.counterexample ? name(result.counterexample->fault) : "error";
}

std::string draw_aspect(const Aspect& aspect) {
  const auto& [key, title, covered, missed] = aspect;
  std::string text =
      fmt::format("  {}: {} of {}", title, covered.size(), covered.size() + missed.size());
  if (key != "pieces" && !covered.empty()) text += fmt::format(" ({})", fmt::join(covered, ", "));
  if (!missed.empty()) text += fmt::format("\n    not covered: {}", fmt::join(missed, ", "));
  return text + '\n';
}

std::string draw_coverage(const Findings& findings) {
  const Coverage& coverage = findings.coverage;
  std::string text =
      fmt::format("{} agrees on {} in {}{}\n", name(findings.game),
                  counted(coverage.states(), "state"), counted(findings.runs, "run"),
                  findings.scope.profile == Profile::full ? "" : ", by the published rules");
  for (const Aspect& aspect : coverage.aspects()) text += draw_aspect(aspect);
  if (coverage.can_loop()) {
    text += fmt::format("  loops: {}\n", counted(coverage.loops(), "state"));
  }
  std::vector<std::string> extremes;
  for (const auto& [what, value] : coverage.extremes())
    extremes.push_back(fmt::format("{} {}", what, value));
  if (!extremes.empty()) text += fmt::format("  extremes: {}\n", fmt::join(extremes, ", "));
  for (const std::string& note : coverage.notes().list()) text += indented(note);
  return text;
}

json::Document result_json(const Result& result, const Scope& scope) {
  json::Document out{{"title", result.title},
                     {"verdict", verdict_of(result)},
                     {"message", message_of(result, scope)}};
  if (!result.counterexample) return out;
  if (result.counterexample->fault == FailureKind::mismatch) {
    out["mismatch"] = to_json(mismatch_in(*result.counterexample, scope));
  }
  out["transcript"] = transcript_of(*result.counterexample);
  for (const Script& game : result.counterexample->earlier)
    out["earlierGames"].push_back(transcript_of(game));
  return out;
}

}  // namespace

std::string saved_text(const Counterexample& example) {
  if (example.earlier.empty()) return text_of(example);
  std::string text = "[\n";
  for (const Script& game : example.earlier) text += json::write(transcript_of(game)) + ",\n";
  return text + text_of(example) + "]\n";
}

std::string text_summary(const Findings& findings, const io::Palette& palette) {
  std::string text;
  std::size_t failed = 0;
  for (const Result& result : findings.results) {
    if (result.passed()) continue;
    ++failed;
    text += fmt::format("{}: {}\n{}", palette.paint(io::Colour::red, verdict_of(result)),
                        result.title, draw_result(result, findings.scope, palette));
  }
  if (failed == 0) {
    text += palette.paint(io::Colour::green, "pass") + ": " + draw_coverage(findings);
  } else if (findings.results.size() > 1) {
    text += fmt::format("{} of {} did not pass.\n", failed,
                        counted(findings.results.size(), "transcript"));
  }
  for (const std::string& note : findings.notes.list()) text += indented("note: " + note);
  return text;
}

std::string json_summary(const Findings& findings) {
  const bool failed = findings.first_counterexample() != nullptr;
  json::Document out{{"game", name(findings.game)},
                     {"verdict", findings.has_trouble() ? "error" : (failed ? "fail" : "pass")},
                     {"profile", findings.scope.profile == Profile::full ? "full" : "published"},
                     {"runs", findings.runs},
                     {"states", findings.coverage.states()},
                     {"loops", findings.coverage.loops()}};
  for (const Aspect& aspect : findings.coverage.aspects()) {
    out["covered"][aspect.key] = aspect.covered;
    out["notCovered"][aspect.key] = aspect.missed;
  }
  out["extremes"] = json::Document::object();
  for (const auto& [what, value] : findings.coverage.extremes()) out["extremes"][what] = value;
  out["unchecked"] = findings.coverage.notes().list();
  out["notes"] = findings.notes.list();
  out["failures"] = json::Document::array();
  for (const Result& result : findings.results) {
    if (!result.passed()) out["failures"].push_back(result_json(result, findings.scope));
  }
  return json::write(out) + '\n';
}

std::string junit_summary(const Findings& findings) {
  junit::Counts counts;
  junit::UniqueNames unique;
  std::string cases;
  for (const Result& result : findings.results) {
    junit::Case test;
    test.group = fmt::format("conform.{}", name(findings.game));
    test.name = unique(result.title);
    if (!result.passed()) {
      test.status = result.counterexample ? junit::Status::failure : junit::Status::error;
      test.type = verdict_of(result);
      test.message = message_of(result, findings.scope);
      test.details = draw_result(result, findings.scope, {});
    }
    counts.add(test.status);
    cases += to_xml(test);
  }
  return junit::opening(counts) + cases + std::string(junit::closing);
}

}  // namespace beamcheck::conform
