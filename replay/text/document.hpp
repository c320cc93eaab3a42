#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace beamcheck::json {

/// JSON to edit and write. Keys keep their order.
using Document = nlohmann::ordered_json;

/// Reads text that json::Parser accepts, so that `write` gives every value back exactly. A key
/// given twice stays twice, and a value that a Document would alter (`NaN`, `1.10`, a huge number,
/// a lone surrogate) is held as a binary node of its spelling. Only comments are dropped.
Document read_verbatim(std::string_view text);

bool has_comment(std::string_view text);

enum class Layout : std::uint8_t {
  line,  ///< One line, without spaces.
  diff,  ///< Indented, with small containers on one line and boards one row a line.
};

/// The text, without a final newline. Bytes that are not UTF-8 become U+FFFD, and what is unsafe to
/// print is escaped.
std::string write(const Document& document, Layout layout = Layout::line);

}  // namespace beamcheck::json
