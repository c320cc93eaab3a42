#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "replay/games/session.hpp"

namespace beamcheck {

/// Some of a game's fields: bit i stands for `field_names(game)[i]`.
using FieldSet = std::uint32_t;

struct Comparison {
  FieldSet claimed = 0;
  FieldSet wrong = 0;
};

/// In written order, which is also the order of comparison.
std::span<const std::string_view> field_names(GameKind game);

std::vector<std::string_view> names_of(GameKind game, FieldSet fields);

bool is_snapshot_field(std::string_view key);

/// The field of any game that a key names, in any letter case and with any separators.
std::optional<std::string_view> field_spelt(std::string_view key);

/// The full snapshot of a session's present state.
json::Document snapshot(const Session& session);

/// One field's true value, written or not; null if this step lacks it.
json::Document field_value(const Session& session, std::string_view name);

/// Compares a `start`, an `expect` or a `final` with the truth, in place. Throws ReadError for a
/// claim that cannot be checked: one with an unknown key, of the wrong type, or made twice.
Comparison compare(Element claims, const Session& session);

/// The fields claimed, if the text is an object of true claims in written order and plain spelling.
/// Otherwise none, and the claims must be parsed and given to `compare`.
std::optional<FieldSet> match(std::string_view claims, const Session& session);

/// Compares one claim, on the field with this index in `field_names`. Throws ReadError, without the
/// field's name in its path, for a value of the wrong type.
bool claim_holds(std::size_t field, Element value, const Session& session);

}  // namespace beamcheck
