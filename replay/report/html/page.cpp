#include "replay/report/html/page.hpp"

#include <fmt/format.h>

#include <span>

#include "page_parts.hpp"

namespace beamcheck::html {
namespace {

constexpr std::string_view data_mark = "<!-- data -->";
constexpr std::string_view markup = markup_parts[0];
constexpr std::size_t data_offset = markup.find(data_mark);
static_assert(data_offset != std::string_view::npos);

/// The text with `parts` in place of `mark`.
std::string filled(std::string_view text, std::string_view mark,
                   std::span<const std::string_view> parts) {
  std::string joined;
  for (const std::string_view part : parts) joined += part;
  return std::string(text).replace(text.find(mark), mark.size(), joined);
}

}  // namespace

std::string page_before_data() {
  return filled(markup.substr(0, data_offset), "/* styles */", style_parts);
}

std::string page_after_data() {
  return filled(markup.substr(data_offset + data_mark.size()), "/* scripts */", script_parts);
}

// With no `<` left in the data, nothing can end the element or open a comment.
std::string data_element(std::string_view id, std::string_view data) {
  std::string text = fmt::format(R"(<script type="application/json" id="{}">)", id);
  for (const char c : data) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text + "</script>\n";
}

}  // namespace beamcheck::html
