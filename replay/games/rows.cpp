#include "replay/games/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/wording.hpp"
#include "replay/text/terminal.hpp"
#include "replay/text/utf8.hpp"

namespace beamcheck {
namespace {

std::string glyph_at(std::string_view row, std::size_t col) {
  row.remove_prefix(col);
  if (row.empty()) return "nothing";
  return '"' + io::printable(row.substr(0, io::first_character(row).size)) + '"';
}

}  // namespace

Rows rows_in(const json::Document& board) {
  Rows rows;
  for (const json::Document& row : board)
    rows.push_back(row.is_string() ? row.get<std::string>() : json::write(row));
  return rows;
}

// The right board is ASCII, so up to the first difference a byte is a column.
std::string first_difference(const Rows& found, const Rows& right) {
  if (found.size() != right.size())
    return fmt::format("it has {}, not {}", counted(std::ssize(found), "row"), right.size());
  const auto [row, right_row] = std::ranges::mismatch(found, right);
  if (row == found.end()) return {};
  const std::size_t col = std::ranges::mismatch(*row, *right_row).in1 - row->begin();
  return fmt::format("row {}, column {} has {}, not {}", row - found.begin(), col,
                     glyph_at(*row, col), glyph_at(*right_row, col));
}

}  // namespace beamcheck
