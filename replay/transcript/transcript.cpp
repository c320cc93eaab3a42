#include "replay/transcript/transcript.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "replay/games/game_spec.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/text/node.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck {
namespace {

void overrule_setup(Transcript& transcript, std::string why) {
  transcript.setup_overruled = true;
  const std::string key(setup_key(game_of(*transcript.setup)));
  transcript.setup_findings.insert(transcript.setup_findings.begin(), {0, key, std::move(why)});
}

void bind_to(const SharedSetup& bound, Transcript& transcript, const Dialect& dialect) {
  const SharedSetup& own = transcript.own_setup.setup;
  transcript.setup = bound;
  transcript.origin = SetupOrigin::option;
  if (!own) return;
  const std::string key(setup_key(game_of(*bound)));
  if (const auto part = spec_of(*bound).minor_difference(*bound, *own); !part.empty()) {
    transcript.notes.add(fmt::format("its {} is not that of {}", part, dialect.option(key)));
  }
  if (same_setup(*own, *bound)) return;
  const std::string set = transcript.place.suite->outline() != nullptr
                              ? fmt::format("set {} of ", transcript.place.set->number)
                              : "";
  overrule_setup(transcript,
                 fmt::format("the transcript's own {} and {}{} differ: {}", key, set,
                             dialect.option(key), spec_of(*bound).first_difference(*bound, *own)));
}

/// A run on other levels is held to the set that starts as they do, if only one does.
const Suite::Set* set_most_like(const Setup& own, const Suite& suite) {
  const std::string level_ids = ids_of(own).levels;
  if (const Suite::Set* const same = suite.matching(level_ids).exact) return same;
  const auto [exact, longer, are_several] =
      suite.matching(level_ids.substr(0, StableHash::text_size));
  if (are_several) return nullptr;
  return exact != nullptr ? exact : longer;
}

void bind_to(const SharedSuite& suite, GameKind game, Transcript& transcript,
             const Dialect& dialect) {
  const SharedSetup& own = transcript.own_setup.setup;
  const Suite::Set*& set = transcript.place.set;
  transcript.place.suite = suite;
  if (suite->outline() == nullptr) set = &suite->set_for(0);
  if (set == nullptr && own) set = set_most_like(*own, *suite);
  if (set != nullptr) return bind_to(set->setup, transcript, dialect);

  const std::string_view key = setup_key(game);
  const std::string sets = fmt::format("the {} sets of {}", suite->size(), dialect.option(key));
  if (!own) {
    throw ReadError(fmt::format(
        R"(it does not show which of {} it is on; give it "{}", or a "set" from 0 to {})", sets,
        key, suite->size() - 1));
  }
  transcript.setup = own;
  transcript.origin = SetupOrigin::transcript;
  overrule_setup(transcript, fmt::format("the run is on none of {}", sets));
}

/// Whether a record of an action list is an action, and not a step that holds one.
bool is_bare_action(const Step& step) {
  return step.action && !step.claims.snapshot && !json::locate(*step.record, {"action"});
}

std::optional<json::Located> locate_in(const Step& step, json::Path path) {
  if (step.record == nullptr) return json::Located{{step.line}, {}};
  if (!path.empty() && is_bare_action(step)) path.erase(path.begin());
  return json::locate(*step.record, path);
}

/// A value of the wrong type is for the replay to report, which knows its place.
bool is_true(const Claim& claim, const Session& session) try {
  return claim.holds(session);
} catch (const ReadError&) {
  return false;
}

/// Several replies may speak of one state, but a field is written once. A false claim is the one to
/// keep, or the written run would pass.
json::Document claims_json(const Claims& claims, const Session& session) {
  json::Document out = json::Document::object();
  FieldSet wrong = 0;
  for (const Claim& claim : claims.fields) {
    const FieldSet bit = FieldSet{1} << claim.field;
    if ((wrong & bit) != 0) continue;
    const std::string_view field = field_names(session.kind())[claim.field];
    if (!is_true(claim, session)) wrong |= bit;
    if ((wrong & bit) != 0 || !out.contains(field)) out[field] = claim.to_json();
  }
  return out;
}

json::Document step_json(const Step& step, const Session& after) {
  if (step.record != nullptr) {
    json::Document item = json::read_verbatim(step.record->text);
    return is_bare_action(step) || !item.is_object() ? json::Document{{"action", std::move(item)}}
                                                     : item;
  }
  json::Document out{{"action", step.action_json()}};
  if (!step.claims.fields.empty()) out["expect"] = claims_json(step.claims, after);
  return out;
}

}  // namespace

bool Claim::holds(const Session& session) const {
  const auto* const given = std::get_if<ReplyValue>(&value);
  if (given == nullptr)
    return to_json() == field_value(session, field_names(session.kind())[field]);
  if (given->list() != nullptr && given->list()->is_exactly_legal(session)) return true;
  return claim_holds(field, *given, session);
}

json::Document Claim::to_json() const {
  const auto* const given = std::get_if<ReplyValue>(&value);
  return given != nullptr ? json::to_document(*given) : std::get<json::Document>(value);
}

json::Document Step::action_json() const {
  if (action) return json::to_document(*action);
  return move ? to_json(*move) : json::Document();
}

std::string_view name(SetupOrigin origin) {
  constexpr std::array<std::string_view, 4> names{"option", "transcript", "replies", "builtin"};
  return names[static_cast<int>(origin)];
}

Session Transcript::new_session() const {
  Session session(setup);
  session.set_score_rule(score_rule);
  return session;
}

std::optional<json::Located> Transcript::locate(const json::Path& path) const {
  if (record != nullptr) return json::locate(*record, path);
  if (path.size() < 2 || path[0] != json::PathStep("steps")) return std::nullopt;
  return locate_in(steps.at(std::get<std::size_t>(path[1])), {path.begin() + 2, path.end()});
}

std::string Transcript::describe(const ReadError& error) const {
  const auto found = error.path().empty() ? std::nullopt : locate(error.path());
  return error.describe(found ? found->place.line : line);
}

const Suite::Set* set_named_in(Element object, const Suite& suite) {
  const auto given = suite.outline() != nullptr ? member(object, "set") : std::nullopt;
  const int number = given ? as_integer(*given).value_or(-1) : -1;
  return number >= 0 && std::cmp_less(number, suite.size()) ? &suite.set_for(number) : nullptr;
}

void choose_setup(Transcript& transcript, GameKind game, const ReadOptions& options) {
  const Dialect& dialect = options.dialect;
  transcript.setup_findings = transcript.own_setup.disagreements;
  if (const SharedSuite& suite = options.bound.of(game))
    return bind_to(suite, game, transcript, dialect);
  for (const GameKind other : all_games) {
    if (!options.bound.of(other)) continue;
    transcript.notes.add(
        fmt::format("{} does not bind a game of {}", dialect.option(setup_key(other)), name(game)));
  }
  const SharedSetup& own = transcript.own_setup.setup;
  transcript.origin = own ? SetupOrigin::transcript : SetupOrigin::builtin;
  transcript.setup = own ? own : spec_of(game).default_setup();
  if (transcript.setup) return;
  throw ReadError(fmt::format(R"(a game of {} needs a "{}", or {})", name(game), setup_key(game),
                              dialect.option(setup_key(game))));
}

void keep_words(Transcript& transcript, std::size_t step, std::string_view words) {
  constexpr std::size_t most_bytes = 600;
  std::string kept;
  for (const auto line : absl::StrSplit(absl::string_view(words.data(), words.size()), '\n')) {
    const absl::string_view bare = absl::StripAsciiWhitespace(line);
    if (bare.empty()) continue;
    if (!kept.empty()) kept += '\n';
    const std::string_view text(bare.data(), bare.size());
    const std::size_t room = most_bytes - std::min(kept.size(), most_bytes);
    kept += io::excerpt(text, room);
    if (text.size() > room || io::printable(text).size() > room) break;
  }
  if (!kept.empty()) transcript.words[step] = std::move(kept);
}

std::string too_many_steps() { return fmt::format("more than the limit of {} steps", max_steps); }

json::Document to_native(const Transcript& transcript) {
  if (transcript.record != nullptr) return json::read_verbatim(transcript.record->text);
  const GameKind game = game_of(*transcript.setup);
  json::Document out = json::Document::object();
  if (!transcript.id.is_null()) out["id"] = transcript.id;
  if (!transcript.agent.is_null()) out["agent"] = transcript.agent;
  if (const SharedSetup& own = transcript.own_setup.setup) {
    const json::Document& told = transcript.setup_as_told;
    out[setup_key(game)] = told.is_null() ? to_json(*own) : told;
  }
  Session session = transcript.new_session();
  if (!transcript.start.fields.empty()) out["start"] = claims_json(transcript.start, session);
  json::Document steps = json::Document::array();
  for (const Step& step : transcript.steps) {
    session.play(step.move);
    steps.push_back(step_json(step, session));
  }
  out["steps"] = std::move(steps);
  for (const auto& [step, field, message] : transcript.findings) {
    out["findings"].push_back({{"step", step}, {"field", field}, {"message", message}});
  }
  return out;
}

}  // namespace beamcheck
