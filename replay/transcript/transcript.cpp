#include "replay/transcript/transcript.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/games/game_spec.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/text/node.hpp"

namespace beamcheck {
namespace {

void bind_to(const SharedSetup& bound, Transcript& transcript, const Dialect& dialect) {
  const SharedSetup& own = transcript.own_setup.setup;
  transcript.setup = bound;
  transcript.origin = SetupOrigin::option;
  if (!own) return;
  const std::string key(setup_key(game_of(*bound)));
  if (const auto part = spec_of(*bound).minor_difference(*bound, *own); !part.empty()) {
    transcript.notes.add(fmt::format("its {} is not that of {}", part, dialect.option(key)));
  }
  transcript.setup_overruled = !same_setup(*own, *bound);
  if (!transcript.setup_overruled) return;
  transcript.setup_findings.insert(
      transcript.setup_findings.begin(),
      {0, key, fmt::format("the transcript's own {} and {} differ", key, dialect.option(key))});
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

GameKind BoundSetups::likeliest_game() const {
  GameKind likeliest = all_games.front();
  for (const GameKind game : all_games) {
    if (of(game)) likeliest = game;
  }
  return likeliest;
}

bool BoundSetups::binds_several() const {
  return std::ranges::count(setups_, nullptr) + 1 < std::ssize(setups_);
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

void choose_setup(Transcript& transcript, GameKind game, const ReadOptions& options) {
  const Dialect& dialect = options.dialect;
  transcript.setup_findings = transcript.own_setup.disagreements;
  if (const SharedSetup& bound = options.bound.of(game)) return bind_to(bound, transcript, dialect);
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
