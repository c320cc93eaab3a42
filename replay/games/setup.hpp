#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "beamcheck/laser/level.hpp"
#include "replay/games/finding.hpp"
#include "replay/games/game_kind.hpp"
#include "replay/games/reflection/puzzle_forms.hpp"
#include "replay/text/values.hpp"

namespace beamcheck {

/// What a run is played on. In the order of GameKind.
using Setup = std::variant<laser::Levels, PuzzleForms>;

/// Setups are shared because one that an option names serves many transcripts.
using SharedSetup = std::shared_ptr<const Setup>;

inline SharedSetup share(Setup setup) { return std::make_shared<const Setup>(std::move(setup)); }

/// A setup as a file gives it.
struct StatedSetup {
  SharedSetup setup;
  std::vector<Finding> disagreements;  ///< Between the forms of a puzzle.
};

inline GameKind game_of(const Setup& setup) { return static_cast<GameKind>(setup.index()); }

/// The key under which a transcript holds this game's setup.
std::string_view setup_key(GameKind game);

/// Reads a game's name. Throws ReadError.
GameKind read_game_name(Element value);

/// The built-in levels of Laser Reflect.
SharedSetup builtin_setup();

/// Whether two setups of one game pose the same problem: names, icons and answers play no part.
bool same_setup(const Setup& one, const Setup& other);

/// Text that two setups share exactly when they pose the same problem.
std::string identity(const Setup& setup);

/// Stable hashes of a setup's identity.
struct SetupIds {
  std::string whole;
  std::string levels;  ///< Each level's in turn, so that a run's first levels give a prefix of it.
};
SetupIds ids_of(const Setup& setup);

json::Document to_json(const Setup& setup);

}  // namespace beamcheck
