#include "replay/verify/judgement_json.hpp"

#include "replay/games/game_spec.hpp"

namespace beamcheck {
namespace {

using json::Document;

void add_setup(Document& out, const Run& run) {
  out["levelsFrom"] = name(run.origin);
  out["levelsId"] = setup_id(*run.setup);
  if (const int levels = spec_of(*run.setup).level_count(*run.setup)) out["levelCount"] = levels;
}

Document grade_json(const LaserGrade& grade) {
  Document to_go = Document::array();
  for (const std::optional<int> edits : grade.to_go)
    to_go.push_back(edits ? Document(*edits) : nullptr);
  const auto [best, wasted, blunders] = grade.by_merit;
  return {{"levelsSolved", grade.levels_solved},
          {"par", grade.par},
          {"excess", grade.excess},
          {"toGo", to_go},
          {"best", best},
          {"wasted", wasted},
          {"blunders", blunders}};
}

Document grade_json(const ReflectionGrade& grade) {
  return {{"edgesRight", grade.edges_right}, {"edges", grade.edges}};
}

/// The enumerator, up to `last`, that has this name.
template <class Enum>
Enum named(std::string_view text, Enum last) {
  for (int number = 0; number <= static_cast<int>(last); ++number) {
    if (name(static_cast<Enum>(number)) == text) return static_cast<Enum>(number);
  }
  throw ReadError("no verdict has the word " + in_quotes(text));
}

Run run_in(const Document& line, SharedSetup setup, int levels_solved) {
  Run run;
  run.setup = std::move(setup);
  run.origin = named(line.value("levelsFrom", ""), SetupOrigin::builtin);
  run.steps = line.at("steps");
  for (const auto& entry : line.at("refused").items())
    run.refused[named(entry.key(), Refusal::locked)] = entry.value();
  run.complete = line.at("complete");
  run.penalty = line.at(penalty_name(game_of(*run.setup)));
  run.levels_solved = levels_solved;
  if (line.contains("grade") && line["grade"].contains("par"))
    run.grade = LaserGrade{levels_solved, line["grade"]["par"], 0, {}, {}};
  return run;
}

}  // namespace

Judgement summary_in(std::string_view line, SharedSetup setup, int levels_solved) {
  const Document told = json::read_verbatim(line);
  Judgement verdict;
  verdict.source = std::make_shared<const std::string>(told.value("source", ""));
  verdict.id = told.value("id", Document());
  verdict.agent = told.value("agent", Document());
  if (told.contains("epoch")) verdict.epoch = told["epoch"];
  verdict.result = named(told.value("verdict", ""), Judgement::Result::unreadable);
  if (told.contains("statement")) verdict.statement = {"", told["statement"].at("holds"), ""};
  verdict.checked.states = told.at("checked");
  if (setup) verdict.run = run_in(told, std::move(setup), levels_solved);
  return verdict;
}

Document refusal_counts(const std::map<Refusal, std::size_t>& refused) {
  Document counts = Document::object();
  for (const auto& [refusal, count] : refused) counts[name(refusal)] = count;
  return counts;
}

Document to_json(const Mismatch& mismatch) {
  const Difference& first = mismatch.differences.front();
  Document out{{"step", mismatch.step}, {"field", first.field}};
  if (!mismatch.is_finding) out.update({{"claimed", first.claimed}, {"actual", first.actual}});
  return out;
}

Document to_json(const Judgement& verdict) {
  const Run& run = verdict.run;
  Document out = Document::object();
  // An ordered object copies every member when it grows.
  constexpr std::size_t most_keys = 26;
  out.get_ref<Document::object_t&>().reserve(most_keys);
  out["source"] = *verdict.source;
  out["line"] = verdict.line;
  if (!verdict.format.empty()) out["format"] = verdict.format;
  if (!verdict.id.is_null()) out["id"] = verdict.id;
  if (verdict.epoch) out["epoch"] = *verdict.epoch;
  if (!verdict.agent.is_null()) out["agent"] = verdict.agent;
  if (run.setup) out["game"] = name(game_of(*run.setup));
  out["verdict"] = name(verdict.result);
  if (run.setup) add_setup(out, run);
  out["steps"] = run.steps;
  out["checked"] = verdict.checked.states;
  if (run.setup) out["inferred"] = run.inferred;
  if (verdict.checked.fields != 0)
    out["fields"] = names_of(game_of(*run.setup), verdict.checked.fields);
  out["refused"] = refusal_counts(run.refused);
  if (run.setup) {
    out["complete"] = run.complete;
    out[penalty_name(game_of(*run.setup))] = run.penalty;
  }
  if (run.grade)
    out["grade"] = std::visit([](const auto& of) { return grade_json(of); }, *run.grade);
  if (verdict.mismatch) out["mismatch"] = to_json(*verdict.mismatch);
  if (const auto& said = verdict.statement)
    out["statement"] = {{"text", said->text}, {"holds", said->holds}, {"truth", said->truth}};
  if (!verdict.message.empty()) out["message"] = verdict.message;
  if (!verdict.notes.list().empty()) out["notes"] = verdict.notes.list();
  return out;
}

}  // namespace beamcheck
