#pragma once

#include <absl/strings/ascii.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace beamcheck {

/// Users' text in quotes, short and safe to print.
std::string in_quotes(std::string_view text);

/// Unlike the C library's, this does not depend on the locale.
inline std::string lowercase(std::string_view text) {
  std::string lower(text);
  absl::AsciiStrToLower(&lower);
  return lower;
}

/// Parses all of `text` as a `Number`. Unlike absl::SimpleAtoi, it refuses spaces and a plus sign.
template <class Number>
std::optional<Number> whole_number(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (stop != end || error != std::errc{}) return std::nullopt;
  return number;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool is_quote(char c) { return c == '"' || c == '\''; }

/// Whether a character can be part of a name in a shell or a program.
inline bool is_name_part(char c) { return absl::ascii_isalnum(c) || c == '_'; }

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
  if (size >= 2 && size <= 4) return ends_match.operator()<2>();
  return size == 1 ? a[0] == b[0] : a == b;
}

}  // namespace beamcheck
