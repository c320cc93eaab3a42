#include "replay/transcript/claims.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "replay/transcript/members.hpp"
#include "replay/transcript/snapshot.hpp"
#include "replay/transcript/spelling.hpp"

namespace beamcheck {
namespace {

template <class Matches>
bool is_list_of(Element claim, std::size_t count, Matches matches_at) {
  if (!claim.is_array() || read_array(claim).size() != count) return false;
  int index = 0;
  for (const Element item : read_array(claim)) {
    if (!matches_at(item, index++)) return false;
  }
  return true;
}

/// Whether a claim is true. One of the wrong type never is.
struct ClaimHolds {
  Element claim;
  GameKind game;

  bool operator()(std::monostate /*lacking*/) const { return false; }
  bool operator()(bool actual) const { return claim.is_bool() && bool{claim} == actual; }
  bool operator()(int actual) const { return as_integer(claim) == actual; }
  bool operator()(std::string_view actual) const { return as_text(claim) == actual; }

  bool operator()(const Picture& actual) const {
    return is_list_of(claim, actual.size().rows,
                      [&](Element item, int row) { return as_text(item) == row_of(actual, row); });
  }

  bool operator()(const std::vector<Action>& actual) const {
    std::set<Action> claimed;
    Notes unused;
    for (const Attempt& attempt :
         read_each(claim, [&](Element item) { return read_action(game, item, unused); })) {
      if (!attempt) return false;
      claimed.insert(*attempt);
    }
    return claimed == std::set(actual.begin(), actual.end());
  }
};

void check_type(Element claim, Field::Type type) {
  switch (type) {
    case Field::Type::flag: read_flag(claim); break;
    case Field::Type::integer: read_integer(claim); break;
    case Field::Type::text: read_text(claim); break;
    case Field::Type::texts: read_each(claim, read_text); break;
    case Field::Type::actions: read_each(claim, read_object); break;
  }
}

bool is_true(Element claim, const Field& field, const Session& session) {
  if (std::visit(ClaimHolds{claim, session.kind()}, field.value_in(session))) return true;
  check_type(claim, field.type);
  return false;
}

[[noreturn]] void unknown_key(std::string_view key, GameKind game) {
  throw ReadError(
      fmt::format("{} is not a field of a {} snapshot; did you mean \"{}\"?", in_quotes(key),
                  name(game), nearest(key, names_of(game, ~FieldSet{0}))),
      {std::string(key)});
}

// Claims mostly come in written order, so the search starts where the last one ended.
std::size_t find_field(std::string_view key, std::span<const Field> fields, std::size_t hint) {
  for (std::size_t i = hint; i < fields.size(); ++i) {
    if (fields[i].name == key) return i;
  }
  return std::ranges::find(fields, key, &Field::name) - fields.begin();
}

}  // namespace

std::vector<std::string_view> names_of(GameKind game, FieldSet fields) {
  std::vector<std::string_view> names;
  for (const Field& field : fields_of(game)) {
    if ((fields & 1) != 0) names.push_back(field.name);
    fields >>= 1;
  }
  return names;
}

Comparison compare(Element claims, const Session& session) {
  const std::span<const Field> fields = fields_of(session.kind());
  Comparison result;
  FieldSet seen = 0;
  std::size_t next = 0;
  for (const auto claim : read_object(claims)) {
    const std::size_t index = find_field(claim.key, fields, next);
    if (index == fields.size()) unknown_key(claim.key, session.kind());
    next = index + 1;
    const FieldSet field = FieldSet{1} << index;
    if ((seen & field) != 0) given_twice(claim.key);
    seen |= field;
    if (claim.value.is_null()) continue;
    result.claimed |= field;
    if (!within(claim.key, [&] { return is_true(claim.value, fields[index], session); })) {
      result.wrong |= field;
    }
  }
  return result;
}

}  // namespace beamcheck
