#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "beamcheck/fuzz/cases.hpp"
#include "replay/conform/script.hpp"

namespace beamcheck::conform {

/// `published` leaves out every rule that the games' publishers leave open.
enum class Profile : std::uint8_t { full, published };

using FieldNames = std::set<std::string, std::less<>>;

/// What an implementation is held to.
struct Scope {
  Profile profile = Profile::full;
  FieldNames required;
  FieldNames ignored;
  ScoreRule score_rule = ScoreRule::solved_levels;
  fuzz::Support support = {};

  /// Whether a field is compared at any step at all.
  [[nodiscard]] bool covers(std::string_view field) const;

  /// Whether it is compared in this state.
  [[nodiscard]] bool covers(std::string_view field, const Session& truth) const;

  /// The script without the moves that are out of scope; or why its very start is.
  [[nodiscard]] tl::expected<Script, std::string> admit(Script script) const;

  /// Redraws a claimed board wherever it differs from the truth only in ways out of scope.
  void normalise_board(json::Document& board, const Session& truth) const;
};

}  // namespace beamcheck::conform
