#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace beamcheck {

enum class GameKind : std::uint8_t { laser_reflect };

inline constexpr std::array all_games{GameKind::laser_reflect};

inline constexpr std::array<std::pair<std::string_view, GameKind>, 1> game_names{{
    {"laser-reflect", GameKind::laser_reflect},
}};

constexpr std::string_view name(GameKind game) { return game_names[static_cast<int>(game)].first; }

/// What a game calls the count that a player keeps low.
constexpr std::string_view penalty_name(GameKind /*game*/) { return "score"; }

constexpr std::optional<GameKind> game_named(std::string_view text) {
  for (const GameKind game : all_games) {
    if (name(game) == text) return game;
  }
  return std::nullopt;
}

/// Makes one visitor of a lambda for each game.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace beamcheck
