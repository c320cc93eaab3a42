#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "replay/text/matcher.hpp"
#include "replay/text/parser.hpp"

// Sparing the parser a long value that a Matcher has read. The value is found by a plain search,
// which may be wrong, so a stand-in takes its place and the parser shows where that place is.

namespace beamcheck::json {

/// A matcher at the value of what seems to be the first member with this key.
std::optional<Matcher> find_member(std::string_view text, std::string_view key);

/// The text with the stand-in for `value`, which is a view into it. None if anything else in the
/// text could be taken for the stand-in.
std::optional<std::string> abridge(std::string_view text, std::string_view value);

/// Whether the first value at a JSON Pointer, in text that was abridged, is the stand-in.
bool has_stand_in_at(Element root, std::string_view pointer);

}  // namespace beamcheck::json
