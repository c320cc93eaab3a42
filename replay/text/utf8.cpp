#include "replay/text/utf8.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>

namespace beamcheck::io {
namespace {

/// Whether these are the three bytes that `append_utf8` writes for a surrogate.
bool encodes_surrogate(std::string_view bytes) {
  return bytes.size() == 3 && bytes[0] == '\xED' &&
         std::ranges::all_of(bytes.substr(1), is_continuation);
}

}  // namespace

bool is_safe_to_print(const Character& character) {
  const auto within = [&](char32_t first, char32_t last) {
    return character.code >= first && character.code <= last;
  };
  const bool control = within(0, 0x1F) || within(0x7F, 0x9F) || within(0x2028, 0x2029);
  const bool bidirectional = character.code == 0x61C || within(0x200E, 0x200F) ||
                             within(0x202A, 0x202E) || within(0x2066, 0x2069);
  return character.valid && !control && !bidirectional;
}

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1, true};

  const auto bytes = text.substr(0, static_cast<std::size_t>(std::countl_one(lead)));
  const bool valid = utf8::is_valid(bytes.begin(), bytes.end());
  if (!valid && !encodes_surrogate(bytes)) return {lead, 1, false};
  return {utf8::unchecked::peek_next(bytes.begin()), bytes.size(), valid};
}

void append_utf8(std::string& text, char32_t code) {
  utf8::unchecked::append(code, std::back_inserter(text));
}

std::string unicode_escape(char32_t code) { return fmt::format("\\u{:04x}", std::uint32_t{code}); }

}  // namespace beamcheck::io
