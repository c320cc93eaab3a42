#pragma once

#include <initializer_list>
#include <nlohmann/json.hpp>

#include "replay/games/session.hpp"

namespace beamcheck::serve {

/// What the HTTP API needs to know of one game, beyond its GameSpec.
class ServedGame {
 public:
  /// All that a player must know: `goal`, `scoring`, `rules` and `actionSchema`.
  [[nodiscard]] virtual const json::Document& instructions() const = 0;

  /// The part of the setup that a player sees beside the snapshot. It never holds an answer.
  [[nodiscard]] virtual json::Document visible_setup(const Session& session) const = 0;

  /// Adds to a `state` all that `resume` needs.
  virtual void save(const Session& session, json::Document& state) const = 0;

  /// Carries on from a `state`, on the server's `levels` for Laser Reflect. Throws ReadError.
  [[nodiscard]] virtual Session resume(Element state, const SharedSetup& levels) const = 0;

 protected:
  ~ServedGame() = default;
};

extern const ServedGame& served_laser;
extern const ServedGame& served_reflection;

inline const ServedGame& served(GameKind game) {
  return *for_game(game, &served_laser, &served_reflection);
}

// What the games' instructions have in common.

inline constexpr const char* how_to_call =
    R"(To move, POST {"state", "action"} to this game's action URL, with the latest state exactly )"
    "as you got it. legalActions lists every action that would be accepted. Any other is answered "
    "with ok: false and a reason; it changes and costs nothing, so keep the state that you have.";

inline constexpr const char* how_to_count =
    "observation.board has one string for each row. Rows and columns count from 0 at the top left.";

inline constexpr const char* how_mirrors_turn =
    R"(A / mirror turns a beam that travels right to up, up to right, left to down, and down to )"
    R"(left. A \ mirror turns right to down, down to right, left to up, and up to left.)";

/// The JSON Schema of an action that needs all of `fields`.
inline json::Document action_schema(const char* type, const char* effect,
                                    std::initializer_list<json::Document> fields = {}) {
  json::Document properties{{"type", {{"const", type}}}};
  for (const json::Document& some : fields) properties.update(some);
  json::Document required = json::Document::array();
  for (const auto& property : properties.items()) required.push_back(property.key());
  return {{"description", effect},
          {"type", "object"},
          {"properties", properties},
          {"required", required}};
}

inline json::Document cell_fields() {
  const json::Document index{{"type", "integer"}, {"minimum", 0}};
  return {{"row", index}, {"col", index}};
}

}  // namespace beamcheck::serve
