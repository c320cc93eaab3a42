#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/optics/grid.hpp"
#include "replay/json/document.hpp"
#include "replay/json/parser.hpp"
#include "replay/transcript/read_error.hpp"

// Typed access to JSON values. `as_…` says whether a value is of a type; `read_…` insists, and
// throws ReadError.

namespace beamcheck {

using json::Element;

/// Users' text in quotes, short and safe to print.
std::string in_quotes(std::string_view text);

std::string lowercase(std::string_view text);

/// A value as a message names it: `"seven"`, `2.5`, `an array`.
std::string describe(Element value);

[[noreturn]] void wrong_type(std::string_view wanted, Element found);

/// As in JSON Schema, `2.0` is an integer. One too large to hold saturates.
std::optional<int> as_integer(Element value);

inline std::optional<std::string_view> as_text(Element value) {
  std::string_view text;
  if (value.get(text) != simdjson::SUCCESS) return std::nullopt;
  return text;
}

/// The value at `key`, unless it is absent or null, or `value` is no object.
std::optional<Element> member(Element value, std::string_view key);

bool read_flag(Element value);
int read_integer(Element value);
std::string_view read_text(Element value);

inline simdjson::dom::object read_object(Element value) {
  if (!value.is_object()) wrong_type("an object", value);
  return value.get_object().value_unsafe();
}

inline simdjson::dom::array read_array(Element value) {
  if (!value.is_array()) wrong_type("an array", value);
  return value.get_array().value_unsafe();
}

/// Reads every element of an array with `read`.
template <class Read>
auto read_each(Element value, Read read) {
  const simdjson::dom::array array = read_array(value);
  std::vector<std::invoke_result_t<Read, Element>> items;
  items.reserve(array.size());
  for (const Element item : array) {
    items.push_back(within(items.size(), [&] { return read(item); }));
  }
  return items;
}

/// Reads the value of a key that must be there.
template <class Read>
auto read_required(std::string_view key, const std::optional<Element>& value, Read read) {
  if (!value) throw ReadError(in_quotes(key) + " is missing");
  return within(key, [&] { return read(*value); });
}

/// Reads the value of a key that may be left out.
template <class Read>
auto read_optional(std::string_view key, const std::optional<Element>& value, Read read) {
  return value ? std::optional(read_required(key, value, read)) : std::nullopt;
}

/// Reads `[row, col]`.
Position read_pair(Element value);

json::Document to_json(Element value);
json::Document to_json(const Picture& picture);
json::Document to_json(const std::vector<Position>& positions);

}  // namespace beamcheck
