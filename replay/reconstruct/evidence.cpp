#include "replay/reconstruct/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "replay/games/reply_rules.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck {
namespace {

Element true_element() {
  static const auto parser = std::make_unique<simdjson::dom::parser>();
  static const Element value = parser->parse(std::string("true")).value();
  return value;
}

std::set<std::uint64_t> as_set(Element list) {
  std::set<std::uint64_t> items;
  for (const json::Node& item : json::Node(list, 0).items()) items.insert(json::digest(item));
  return items;
}

bool claims_agree(std::string_view field, Element one, Element other) {
  if (json::digest(one) == json::digest(other)) return true;
  return field == "legalActions" && other.is_array() && as_set(one) == as_set(other);
}

bool shows_beam(Element board) {
  return std::ranges::any_of(json::Node(board, 0).items(),
                             [](const json::Node& row) { return contains(row.text(), "*"); });
}

}  // namespace

FieldSet field_bit(GameKind game, std::string_view field) {
  const std::span names = field_names(game);
  return FieldSet{1} << (std::ranges::find(names, field) - names.begin());
}

Evidence::Evidence(const Call& call, GameKind game, const Dialect& dialect, bool answers_move)
    : call_(call), reply_(call.reply.value()), game_(game) {
  claims_.reserve(reply_.fields.size() + 1);
  for (const auto& [name, value] : reply_.fields) {
    add(name == "score" ? penalty_name(game) : name, value, dialect);
  }
  const bool is_as_sent = call.origin <= Call::Origin::tool && !reply_.is_cut;
  implies_ok_ = answers_move && is_as_sent && !reply_["ok"];
  if (implies_ok_) add("ok", true_element(), dialect);
}

void Evidence::add(std::string_view field, const ReplyValue& value, const Dialect& dialect) {
  if (dialect.ignored.contains(field)) return;
  const std::span names = field_names(game_);
  const auto index = static_cast<std::size_t>(std::ranges::find(names, field) - names.begin());
  if (index == names.size()) {
    if (std::ranges::count(reply_rules(game_).setup_fields(), field) > 0) return;
    return notes_.push_back(
        fmt::format(R"("{}" was not checked: {} has no such field)", field, name(game_)));
  }
  if ((claimed_ >> index & 1) == 0) {
    claimed_ |= FieldSet{1} << index;
    return claims_.push_back({index, value});
  }
  const Element first =
      std::get<ReplyValue>(std::ranges::find(claims_, index, &Claim::field)->value);
  if (claims_agree(field, first, value)) return;
  // The pieces of a cut reply may be of its state, whose board has no beam.
  if (reply_.is_cut) return claims_.push_back({index, value});
  contradictions_.push_back(
      {0, std::string(field),
       fmt::format("the reply on line {} gives both {} and {}", call_.line,
                   io::excerpt(simdjson::minify(first)), io::excerpt(simdjson::minify(value)))});
}

bool Evidence::is_exact() const {
  if (call_.origin == Call::Origin::wire) return true;
  const bool is_whole = reply_.has_observation || (reply_.refused && !reply_["board"]);
  return is_whole && !reply_.is_cut && !implies_ok_ && call_.altered.empty();
}

Fit Evidence::fit(const Session& session) const {
  const bool may_be_retyped = !is_exact() && (call_.origin > Call::Origin::tool || !call_.move);
  Fit fit;
  for (const Claim& claim : claims_) {
    const FieldSet bit = FieldSet{1} << claim.field;
    try {
      if (claim.holds(session)) continue;
      (may_excuse(claim, session) ? fit.excused : fit.wrong) |= bit;
    } catch (const ReadError&) {
      (may_be_retyped ? fit.excused : fit.wrong) |= bit;
    }
  }
  fit.excused &= ~fit.wrong;
  return fit;
}

bool Evidence::may_excuse(const Claim& claim, const Session& session) const {
  if (is_exact()) return false;
  const std::string_view field = field_names(game_)[claim.field];
  if (field == "ok") return implies_ok_;
  if (call_.altered.contains(field)) return true;
  if (field != "board" || (reply_.has_observation && !reply_.is_cut)) return false;
  // A filter may take the board from the state, but not while it keeps the whole observation.
  if (reply_["source"] && reply_["beamLength"] && !reply_.is_cut) return false;
  const Element board = std::get<ReplyValue>(claim.value);
  const auto apart = differing_cells(board, pieces_of(session));
  return apart ? apart->empty() && !shows_beam(board) : reply_.is_cut;
}

std::optional<bool> Evidence::has_pieces_of(const Session& session) const {
  const auto board = reply_["board"];
  if (!board || !board->is_array()) return std::nullopt;
  return differing_cells(*board, pieces_of(session)) == std::vector<Position>();
}

bool Evidence::is_contradicted_by_state(const Session& session, FieldSet wrong) const {
  return reply_.state && std::ranges::any_of(claims_, [&](const Claim& claim) {
           const std::string_view field = field_names(game_)[claim.field];
           const auto copy = member(*reply_.state, field);
           if ((wrong >> claim.field & 1) == 0 || !copy || field == "board") return false;
           return json::digest(*copy) != json::digest(std::get<ReplyValue>(claim.value)) &&
                  json::to_document(*copy) == field_value(session, field);
         });
}

void Evidence::add_to(Transcript& transcript, FieldSet excused) const {
  const std::size_t step = transcript.steps.size();
  std::vector<Claim>& claims =
      (step == 0 ? transcript.start : transcript.steps.back().claims).fields;
  claims.reserve(claims.size() + claims_.size());
  std::ranges::copy_if(claims_, std::back_inserter(claims),
                       [&](const Claim& claim) { return (excused >> claim.field & 1) == 0; });
  for (Finding finding : contradictions_) {
    finding.step = step;
    transcript.findings.push_back(std::move(finding));
  }
  for (const std::string& note : reply_.notes) transcript.notes.add(note);
  for (const std::string& note : notes_) transcript.notes.add(note);
  if (excused == 0) return;
  for (const std::string_view field : names_of(game_, excused & ~field_bit(game_, "ok"))) {
    transcript.notes.add(
        fmt::format(R"("{}" was not checked where a filter had changed it)", field));
  }
}

}  // namespace beamcheck
