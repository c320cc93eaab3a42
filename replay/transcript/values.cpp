#include "replay/transcript/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "replay/io/terminal.hpp"

namespace beamcheck {

std::string in_quotes(std::string_view text) { return '"' + io::excerpt(text, 40) + '"'; }

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string describe(Element value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return "an array";
  if (const auto text = as_text(value)) return in_quotes(*text);
  // The parser's stand-ins for NaN and huge numbers are doubles, so don't quote one.
  if (value.type() == simdjson::dom::element_type::DOUBLE) {
    return as_integer(value) ? "a number" : "a number that is not whole";
  }
  return simdjson::minify(value);
}

void wrong_type(std::string_view wanted, Element found) {
  throw ReadError(fmt::format("expected {}, found {}", wanted, describe(found)));
}

std::optional<int> as_integer(Element value) {
  using Limits = std::numeric_limits<int>;
  if (std::int64_t whole = 0; value.get(whole) == simdjson::SUCCESS) {
    return static_cast<int>(std::clamp<std::int64_t>(whole, Limits::min(), Limits::max()));
  }
  double number = 0;
  if (value.get(number) != simdjson::SUCCESS || number != std::trunc(number)) return std::nullopt;
  return static_cast<int>(std::clamp<double>(number, Limits::min(), Limits::max()));
}

std::optional<Element> member(Element value, std::string_view key) {
  Element found;
  if (value[key].get(found) != simdjson::SUCCESS || found.is_null()) return std::nullopt;
  return found;
}

bool read_flag(Element value) {
  if (!value.is_bool()) wrong_type("true or false", value);
  return value.get_bool().value_unsafe();
}

int read_integer(Element value) {
  const auto integer = as_integer(value);
  if (!integer) wrong_type("an integer", value);
  return *integer;
}

std::string_view read_text(Element value) {
  const auto text = as_text(value);
  if (!text) wrong_type("a string", value);
  return *text;
}

Position read_pair(Element value) {
  const std::vector<int> pair = read_each(value, read_integer);
  if (pair.size() != 2) {
    throw ReadError(fmt::format("expected [row, col], found a list of {}", pair.size()));
  }
  return {pair[0], pair[1]};
}

json::Document to_json(Element value) { return json::read_verbatim(simdjson::minify(value)); }

json::Document to_json(const Picture& picture) {
  json::Document rows = json::Document::array();
  for (int row = 0; row < picture.size().rows; ++row) rows.push_back(row_of(picture, row));
  return rows;
}

json::Document to_json(const std::vector<Position>& positions) {
  json::Document pairs = json::Document::array();
  for (const Position at : positions) pairs.push_back({at.row, at.col});
  return pairs;
}

}  // namespace beamcheck
