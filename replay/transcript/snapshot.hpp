#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "replay/transcript/session.hpp"

namespace beamcheck {

/// A field's true value; `std::monostate` where a step lacks the field.
using Value =
    std::variant<std::monostate, bool, int, std::string_view, Picture, std::vector<Action>>;

/// One field of a snapshot. Reading, comparing, writing and suggesting all start from these.
struct Field {
  enum class Type : std::uint8_t { flag, integer, text, texts, actions };

  std::string_view name;
  Type type;
  Value (*value_in)(const Session&);
  bool written = true;  ///< If not, it is compared and refreshed where claimed, but never added.
};

/// In written order, which is also the order of comparison.
std::span<const Field> fields_of(GameKind game);

bool is_snapshot_field(std::string_view key);

json::Document to_json(const Value& value);

/// The full snapshot of a session's present state.
json::Document snapshot(const Session& session);

}  // namespace beamcheck
