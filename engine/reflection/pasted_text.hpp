#pragma once

#include <array>
#include <string_view>

namespace beamcheck::reflection {

/// The spaces that come with text copied from a page or a chat: those of ASCII, then the no-break,
/// narrow no-break, zero-width and ideographic ones, and the byte order mark.
inline constexpr std::array<std::string_view, 11> pasted_spaces{
    " ", "\t", "\n", "\r", "\v", "\f", "\u00A0", "\u202F", "\u200B", "\u3000", "\uFEFF"};

/// The bytes in the space that `text` starts with, or 0.
constexpr std::size_t leading_space(std::string_view text) {
  for (const std::string_view space : pasted_spaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

constexpr std::size_t trailing_space(std::string_view text) {
  for (const std::string_view space : pasted_spaces) {
    if (text.ends_with(space)) return space.size();
  }
  return 0;
}

constexpr std::string_view trimmed(std::string_view text) {
  while (const std::size_t bytes = leading_space(text)) text.remove_prefix(bytes);
  while (const std::size_t bytes = trailing_space(text)) text.remove_suffix(bytes);
  return text;
}

}  // namespace beamcheck::reflection
