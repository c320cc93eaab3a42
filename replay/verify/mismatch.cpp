#include "replay/verify/mismatch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "replay/games/rows.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/text/node.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck {
namespace {

Mismatch at_present_state(const Transcript& transcript, const Session& session) {
  Mismatch mismatch;
  mismatch.step = session.step();
  mismatch.line = transcript.line;
  mismatch.refusal_message = session.refusal_message();
  mismatch.board = field_value(session, "board");
  if (session.step() == 0) return mismatch;
  const Step& step = transcript.steps[session.step() - 1];
  const auto spelt = transcript.locate({"steps", session.step() - 1, "action"});
  if (spelt) mismatch.line = spelt->place.line;
  if (spelt && !spelt->text.empty()) {
    mismatch.action = json::write(json::read_verbatim(spelt->text));
  } else {
    const json::Document action = step.action_json();
    mismatch.action = action.is_null() ? "missing" : json::write(action);
  }
  return mismatch;
}

json::Document false_claim(const Session& session, const Claims& claims, std::size_t field) {
  if (claims.snapshot)
    return json::to_document(member(*claims.snapshot, field_names(session.kind())[field]).value());
  const auto is_it = [&](const Claim& claim) {
    return claim.field == field && !claim.holds(session);
  };
  return std::ranges::find_if(claims.fields, is_it)->to_json();
}

/// The same as it is spelt, and its line if it has one of its own. This takes a pass over the text.
std::pair<json::Document, std::size_t> locate_false_claim(const Transcript& transcript,
                                                          const Session& session,
                                                          const FalseClaims& some,
                                                          std::size_t field) {
  if (!some.claims.snapshot) return {false_claim(session, some.claims, field), 0};
  json::Path path = some.path;
  path.emplace_back(std::string(field_names(session.kind())[field]));
  const json::Located claim = transcript.locate(path).value();
  return {json::read_verbatim(claim.text), claim.place.line};
}

template <class Visit>
void for_each_false_field(const Session& session, std::span<const FalseClaims> claims,
                          Visit visit) {
  for (std::size_t field = 0; field < field_names(session.kind()).size(); ++field) {
    for (const FalseClaims& some : claims) {
      if ((some.fields >> field & 1) != 0) visit(some, field);
    }
  }
}

Difference difference_in(const Session& session, std::size_t field, json::Document claimed) {
  const std::string_view name = field_names(session.kind())[field];
  return {std::string(name), json::portable(std::move(claimed)), field_value(session, name)};
}

/// The first few items of one list that another lacks, whatever the order of their keys.
std::string only_in(const json::Document& list, const json::Document& other) {
  constexpr std::size_t most_shown = 3;
  std::set<nlohmann::json> others;
  for (const json::Document& item : other) others.insert(nlohmann::json(item));
  std::vector<std::string> shown;
  std::size_t count = 0;
  for (const json::Document& item : list) {
    if (others.contains(nlohmann::json(item))) continue;
    if (++count <= most_shown) shown.push_back(item.is_null() ? "null" : brief(item));
  }
  return fmt::format("{}{}", fmt::join(shown, ", "),
                     count > most_shown ? fmt::format(" and {} more", count - most_shown) : "");
}

std::string list_difference(const json::Document& claimed, const json::Document& actual) {
  const std::string added = only_in(claimed, actual);
  const std::string lacking = only_in(actual, claimed);
  if (added.empty() && lacking.empty())
    return claimed.size() > actual.size() ? "has an item twice" : "is in the wrong order";
  if (lacking.empty()) return "wrongly has " + added;
  if (added.empty()) return "leaves out " + lacking;
  return fmt::format("wrongly has {}, and leaves out {}", added, lacking);
}

}  // namespace

Mismatch explain(const Transcript& transcript, const Session& session,
                 std::span<const FalseClaims> claims) {
  Mismatch mismatch = at_present_state(transcript, session);
  for_each_false_field(session, claims, [&](const FalseClaims& some, std::size_t field) {
    auto [claimed, line] = locate_false_claim(transcript, session, some, field);
    if (mismatch.differences.empty() && line != 0) mismatch.line = line;
    mismatch.differences.push_back(difference_in(session, field, std::move(claimed)));
  });
  return mismatch;
}

LaterMismatch explain(const Session& session, std::span<const FalseClaims> claims) {
  LaterMismatch later{session.step(), {}};
  for_each_false_field(session, claims, [&](const FalseClaims& some, std::size_t field) {
    later.differences.push_back(
        in_words(difference_in(session, field, false_claim(session, some.claims, field))));
  });
  return later;
}

Mismatch explain(const Transcript& transcript, const Session& session, const Finding& finding) {
  Mismatch mismatch = at_present_state(transcript, session);
  mismatch.step = finding.step;
  mismatch.is_finding = true;
  mismatch.differences.push_back({finding.field, {}, {}});
  return mismatch;
}

std::string brief(const json::Document& value) {
  return value.is_null() ? "absent" : io::excerpt(json::write(value));
}

bool needs_comparing(const Difference& difference) {
  return difference.claimed.is_array() && difference.actual.is_array();
}

std::string in_words(const Difference& difference) {
  const auto& [field, claimed, actual] = difference;
  if (!needs_comparing(difference))
    return fmt::format("{} is claimed to be {}, but is {}", field, brief(claimed), brief(actual));
  if (field != "board") return fmt::format("{} {}", field, list_difference(claimed, actual));
  return "board is false: " + first_difference(rows_in(claimed), rows_in(actual));
}

std::string summary(const Mismatch& mismatch) {
  return fmt::format("step {}: {}", mismatch.step, in_words(mismatch.differences.front()));
}

}  // namespace beamcheck
