#include "replay/conform/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/conform/game_tester.hpp"
#include "replay/games/snapshot.hpp"

namespace beamcheck::conform {
namespace {

void sort_into(Aspect& aspect, std::string_view item, bool covered) {
  (covered ? aspect.covered : aspect.missed).emplace_back(item);
}

}  // namespace

void Coverage::add(const Session& truth, FieldSet compared) {
  if (compared == 0) return;
  ++states_;
  fields_ |= compared;
  const auto listed = names_of(game_, compared);
  const FieldNames names(listed.begin(), listed.end());
  if (truth.refusal() && (names.contains("ok") || names.contains("error")))
    refusals_.insert(*truth.refusal());
  if (names.contains("phase")) phases_.insert(field_value(truth, "phase").get<std::string>());
  if (!scope_.support.only_traces) note_extreme("moves", static_cast<int>(truth.step()));
  tester_of(game_).add_shown(*this, truth, names, scope_.profile);
}

void Coverage::note_extreme(std::string_view what, int value) {
  int& highest = extremes_[what];
  highest = std::max(highest, value);
}

std::size_t Coverage::loops() const {
  return beam_ends_.contains("loop") ? beam_ends_.at("loop") : 0;
}

bool Coverage::can_loop() const {
  return std::ranges::count(tester_of(game_).coverable().beam_ends, "loop") > 0;
}

std::vector<Aspect> Coverage::aspects() const {
  const Coverable all = tester_of(game_).coverable();
  Aspect fields{"fields", "fields compared"};
  const auto compared = names_of(game_, fields_);
  for (const std::string_view field : field_names(game_)) {
    sort_into(fields, field, std::ranges::count(compared, field) > 0);
  }
  Aspect pieces{"pieces", "pieces by heading"};
  const bool has_only_levels = scope_.support.only_traces && tester_of(game_).traces_every_state();
  for (const char piece : all.glyphs) {
    if (has_only_levels && (piece == '/' || piece == '\\')) continue;
    for (const Heading heading : all_headings) {
      sort_into(pieces, fmt::format("{} {}", piece, name(heading)),
                entries_.contains({piece, heading}));
    }
  }
  Aspect refusals{"refusals", "refusals"};
  for (const Refusal refusal : all.refusals) {
    sort_into(refusals, name(refusal), refusals_.contains(refusal));
  }
  Aspect ends{"beamEnds", "beam ends"};
  for (const std::string_view end : all.beam_ends) sort_into(ends, end, beam_ends_.contains(end));
  Aspect phases{"phases", "phases"};
  for (const std::string_view phase : all.phases)
    sort_into(phases, phase, phases_.contains(std::string(phase)));
  if (scope_.support.only_traces) return {fields, pieces, ends};
  return {fields, pieces, refusals, ends, phases};
}

}  // namespace beamcheck::conform
