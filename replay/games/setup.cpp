#include "replay/games/setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "replay/games/game_spec.hpp"
#include "replay/games/stable_hash.hpp"

namespace beamcheck {

std::string_view penalty_name(GameKind game) { return spec_of(game).traits().penalty; }

std::string_view setup_key(GameKind game) { return spec_of(game).traits().setup_key; }

GameKind read_game_name(Element value) {
  if (const auto game = game_named(read_text(value))) return *game;
  std::vector<std::string> names;
  for (const GameKind game : all_games) names.push_back(in_quotes(name(game)));
  wrong_type(fmt::format("{}", fmt::join(names, " or ")), value);
}

SharedSetup builtin_setup() {
  static const SharedSetup setup = share(laser::builtin_levels());
  return setup;
}

bool same_setup(const Setup& one, const Setup& other) {
  return spec_of(one).same_setup(one, other);
}

std::string identity(const Setup& setup) {
  return fmt::format("{}", fmt::join(spec_of(setup).identities(setup), ""));
}

SetupIds ids_of(const Setup& setup) {
  StableHash whole;
  std::string levels;
  for (const std::string& level : spec_of(setup).identities(setup)) {
    whole.add(level);
    levels += (levels.empty() ? whole : StableHash().add(level)).text();
  }
  return {whole.text(), std::move(levels)};
}

json::Document to_json(const Setup& setup) { return spec_of(setup).write_setup(setup); }

}  // namespace beamcheck
