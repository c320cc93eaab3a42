#include "replay/report/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "replay/text/terminal.hpp"

namespace beamcheck {
namespace {

std::string plain_text(const json::Document& value) {
  if (value.is_null()) return {};
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_structured()) return json::write(value);
  std::vector<std::string> parts;
  for (const auto& [key, item] : value.items()) {
    const bool is_nested = value.is_object() && item.is_object();
    const std::string text = is_nested ? '(' + plain_text(item) + ')' : plain_text(item);
    parts.push_back(value.is_object() ? fmt::format("{}: {}", key, text) : text);
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string csv_cell(const json::Document& value) {
  std::string text = io::printable(plain_text(value));
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_formula =
      first != text.npos && std::string_view("=+-@").find(text[first]) != text.npos;
  if (is_formula && (value.is_string() || value.is_structured())) text.insert(0, 1, '\'');
  if (text.find_first_of("\",;") == text.npos) return text;
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string csv_record(const json::Document& values) {
  std::vector<std::string> cells;
  for (const json::Document& value : values) cells.push_back(csv_cell(value));
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

}  // namespace beamcheck
