#include "replay/verify/judgement_json.hpp"

#include "replay/games/game_spec.hpp"

namespace beamcheck {
namespace {

using json::Document;

void add_setup(Document& out, const Judgement& verdict) {
  const Run& run = verdict.run;
  const auto [whole, levels] = setup_ids_of(verdict);
  out["levelsFrom"] = name(run.origin);
  out["levelsId"] = whole;
  if (const int count = spec_of(*run.setup).level_count(*run.setup)) out["levelCount"] = count;
  for (std::size_t at = 0; levels != whole && at < levels.size(); at += whole.size())
    out["levelIds"].push_back(levels.substr(at, whole.size()));
}

void add_place(Document& out, const SuitePlace& place) {
  const SuiteOutline* const outline = place.suite->outline();
  const Suite::Set* const set = place.set;
  if (set != nullptr && (outline != nullptr || !set->tier.empty())) out["set"] = set->number;
  if (set != nullptr && !set->tier.empty()) out["tier"] = set->tier;
  if (outline == nullptr) return;
  out["suite"] = {{"id", outline->id}, {"sets", outline->sets}, {"tiers", outline->tiers}};
}

void add_outcome(Document& out, const Judgement& verdict) {
  const Run& run = verdict.run;
  out["complete"] = run.complete;
  out[penalty_name(game_of(*run.setup))] = run.penalty;
  if (spec_of(*run.setup).traits().has_levels) {
    out["levelsSolved"] = run.levels_solved;
    if (is_success(verdict)) out["par"] = par_of(verdict);
  }
  out["movesId"] = run.moves.text();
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

}  // namespace

SetupIds setup_ids_of(const Judgement& verdict) {
  const Suite::Set* const set = verdict.place.set;
  return set != nullptr ? SetupIds{set->id, set->id} : ids_of(*verdict.run.setup);
}

int par_of(const Judgement& verdict) {
  const Run& run = verdict.run;
  if (run.grade) return par_of(*run.grade);
  if (verdict.place.set != nullptr) return verdict.place.set->par();
  return spec_of(*run.setup).par(*run.setup, run.levels_solved);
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
  constexpr std::size_t most_keys = 34;
  out.get_ref<Document::object_t&>().reserve(most_keys);
  out["source"] = *verdict.source;
  out["line"] = verdict.line;
  if (!verdict.format.empty()) out["format"] = verdict.format;
  if (!verdict.id.is_null()) out["id"] = verdict.id;
  if (verdict.epoch) out["epoch"] = *verdict.epoch;
  if (!verdict.agent.is_null()) out["agent"] = verdict.agent;
  if (!verdict.is_ranked) out["ranked"] = false;
  if (const auto game = game_of(verdict)) out[run.setup ? "game" : "seenGame"] = name(*game);
  out["verdict"] = name(verdict.result);
  if (run.setup) add_setup(out, verdict);
  if (verdict.place.suite) add_place(out, verdict.place);
  out["steps"] = run.steps;
  out["checked"] = verdict.checked.states;
  if (run.setup) out["inferred"] = run.inferred;
  if (verdict.checked.fields != 0)
    out["fields"] = names_of(game_of(*run.setup), verdict.checked.fields);
  out["refused"] = refusal_counts(run.refused);
  if (run.setup) add_outcome(out, verdict);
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
