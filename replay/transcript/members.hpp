#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "replay/transcript/notes.hpp"
#include "replay/transcript/values.hpp"

namespace beamcheck {

/// A key that the format knows.
struct Key {
  /// What its value looks like, which tells a misspelling of it from a key of the user's own.
  enum class Holds : std::uint8_t { anything, structure, claims, game, format };

  std::string_view name;
  Holds holds = Holds::anything;
};

[[noreturn]] void given_twice(std::string_view key);

/// Refuses a user's key that is a near miss of a missing one, and notes any that holds a claim.
void check_user_keys(simdjson::dom::object object, std::span<const Key> keys,
                     std::span<const std::optional<Element>> found, Notes& notes);

/// The values of an object's known keys, in the order of `keys`. A null is as good as absent.
template <std::size_t N>
std::array<std::optional<Element>, N> read_members(Element value, const std::array<Key, N>& keys,
                                                   Notes& notes) {
  const simdjson::dom::object object = read_object(value);
  std::array<std::optional<Element>, N> found;
  std::array<bool, N> seen{};
  bool has_user_keys = false;
  for (const auto [key, item] : object) {
    std::size_t i = 0;
    while (i < N && keys[i].name != key) ++i;
    if (i == N) {
      has_user_keys = true;
      continue;
    }
    if (std::exchange(seen[i], true)) given_twice(key);
    if (!item.is_null()) found[i] = item;
  }
  if (has_user_keys) check_user_keys(object, keys, found, notes);
  return found;
}

}  // namespace beamcheck
