#pragma once

#include <charconv>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace beamcheck {

/// Users' text in quotes, short and safe to print.
std::string in_quotes(std::string_view text);

std::string lowercase(std::string_view text);

/// The number that is all of `text`, if a `Number` can hold it.
template <class Number>
std::optional<Number> whole_number(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (stop != end || error != std::errc{}) return std::nullopt;
  return number;
}

/// As `==`, but without a call to the C library, which costs more than comparing a key or a row.
[[gnu::always_inline]] inline bool same_text(std::string_view a, std::string_view b) {
  const std::size_t size = b.size();
  if (a.size() != size) return false;
  const auto ends_match = [&]<std::size_t width>() {
    return std::memcmp(a.data(), b.data(), width) == 0 &&
           std::memcmp(a.data() + size - width, b.data() + size - width, width) == 0;
  };
  if (size >= 8 && size <= 16) return ends_match.operator()<8>();
  if (size >= 4 && size <= 8) return ends_match.operator()<4>();
  return a == b;
}

}  // namespace beamcheck
