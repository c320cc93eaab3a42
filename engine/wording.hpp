#pragma once

#include <string>
#include <string_view>

#include "beamcheck/geometry.hpp"

namespace beamcheck {

/// Such as "row 2, col 5". The least and the greatest `int` stand for numbers too large to hold,
/// and are not shown.
std::string describe(Position at);

/// Such as "rows 0 to 2 and cols 0 to 3".
std::string describe(Size size);

constexpr bool is_printable_ascii(char byte) { return byte >= ' ' && byte <= '~'; }

/// Such as "'x'", or "byte 0x1B" for what is not printable ASCII.
std::string describe_byte(char byte);

/// The start of a user's text in quotes, with "\x1B" for what is not printable ASCII.
std::string describe_text(std::string_view text);

/// Such as "1 warp" and "3 warps".
std::string counted(long long count, std::string_view noun);

}  // namespace beamcheck
