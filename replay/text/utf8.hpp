#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace beamcheck::io {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
inline constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_high_surrogate(char32_t code) { return code >= 0xD800 && code < 0xDC00; }
constexpr bool is_low_surrogate(char32_t code) { return code >= 0xDC00 && code < 0xE000; }
constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }

constexpr char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

/// From 0x80 to 0xBF. A loop over one signed comparison is vectorised best.
constexpr bool is_continuation(char byte) { return static_cast<signed char>(byte) < -0x40; }

struct Character {
  char32_t code = 0;
  std::size_t size = 1;
  bool valid = false;  ///< If not, this is one stray byte, or a surrogate's three.
};

/// False for what a terminal would obey, not show: controls, and marks that reorder text.
bool is_safe_to_print(const Character& character);

/// The first character of a text that is not empty.
Character first_character(std::string_view text);

/// Encodes a surrogate too, as if it were a character.
void append_utf8(std::string& text, char32_t code);

/// The JSON escape of a UTF-16 code unit, such as `\u001b`.
std::string unicode_escape(char32_t code);

}  // namespace beamcheck::io
