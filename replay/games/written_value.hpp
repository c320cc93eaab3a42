#pragma once

#include <optional>
#include <string_view>

#include "beamcheck/grid.hpp"
#include "replay/text/matcher.hpp"

// `take_value` takes the JSON of a true value, if it is spelt as beamcheck would write it.

namespace beamcheck::fields {

/// Values of other types are left to the parser.
template <class Value>
bool take_value(json::Matcher& /*text*/, const Value& /*truth*/) {
  return false;
}

inline bool take_value(json::Matcher& text, bool truth) {
  return truth ? text.take("true") : text.take("false");
}

inline bool take_value(json::Matcher& text, int truth) {
  int number = 0;
  return text.take_integer(number) && number == truth;
}

template <class Named>
requires requires(Named truth) { name(truth); }
bool take_value(json::Matcher& text, const Named& truth) {
  return text.take("\"") && text.take(name(truth)) && text.take("\"");
}

/// The backslash is the only glyph that JSON escapes, and most rows have none.
inline bool take_value(json::Matcher& text, const Picture& truth) {
  const std::string_view cells(truth.cells().data(), truth.cells().size());
  const auto cols = static_cast<std::size_t>(truth.size().cols);
  std::size_t backslash = cells.find('\\');
  if (!text.take("[\"")) return false;
  for (std::size_t start = 0; start < cells.size(); start += cols) {
    if (start > 0 && !(text.take_spaced("\",") && text.take("\""))) return false;
    const std::string_view row(&cells[start], cols);
    const bool is_plain = backslash >= start + cols;
    if (!(is_plain ? text.take(row) : text.take_escaped(row))) return false;
    if (!is_plain) backslash = cells.find('\\', start + cols);
  }
  return text.take("\"]");
}

template <class Value>
bool take_value(json::Matcher& text, const std::optional<Value>& truth) {
  return truth && take_value(text, *truth);
}

}  // namespace beamcheck::fields
