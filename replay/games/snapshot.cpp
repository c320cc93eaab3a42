#include "replay/games/snapshot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "replay/games/fields.hpp"
#include "replay/games/game_spec.hpp"
#include "replay/text/spelling.hpp"

namespace beamcheck {

void fields::unknown_field(std::string_view key, GameKind game) {
  throw ReadError(fmt::format("{} is not a field of a {} snapshot; did you mean \"{}\"?",
                              in_quotes(key), name(game), nearest(key, field_names(game))),
                  {std::string(key)});
}

std::span<const std::string_view> field_names(GameKind game) { return spec_of(game).field_names(); }

std::vector<std::string_view> names_of(GameKind game, FieldSet fields) {
  std::vector<std::string_view> names;
  for (const std::string_view field : field_names(game)) {
    if ((fields & 1) != 0) names.push_back(field);
    fields >>= 1;
  }
  return names;
}

bool is_snapshot_field(std::string_view key) {
  return std::ranges::any_of(
      all_games, [&](GameKind game) { return std::ranges::count(field_names(game), key) > 0; });
}

std::optional<std::string_view> field_spelt(std::string_view key) {
  for (const GameKind game : all_games) {
    for (const std::string_view field : field_names(game)) {
      if (spelt_alike(key, field)) return field;
    }
  }
  return std::nullopt;
}

json::Document snapshot(const Session& session) { return session.spec().snapshot(session); }

json::Document field_value(const Session& session, std::string_view name) {
  return session.spec().field_value(session, name);
}

Comparison compare(Element claims, const Session& session) {
  return session.spec().compare(claims, session);
}

std::optional<FieldSet> match(std::string_view claims, const Session& session) {
  return session.spec().match(claims, session);
}

bool claim_holds(std::size_t field, Element value, const Session& session) {
  return session.spec().claim_holds(field, value, session);
}

}  // namespace beamcheck
