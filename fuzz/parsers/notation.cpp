// The engine's small notations. Every parser reads the same text: it must refuse with a reason, or
// give a value that survives being written and read again.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <cstdint>
#include <vector>

#include "beamcheck/laser/board.hpp"
#include "beamcheck/reflection/clues.hpp"
#include "beamcheck/reflection/edgework.hpp"
#include "beamcheck/reflection/icons.hpp"
#include "beamcheck/reflection/seed_code.hpp"
#include "engine/reflection/icon_rules.hpp"
#include "fuzz/parsers/require.hpp"

namespace beamcheck::fuzz {
namespace {

using Rows = std::vector<std::string_view>;

Rows lines_of(std::string_view text) {
  Rows lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

Rows rows_in(const Picture& picture) {
  Rows rows;
  for (int row = 0; row < picture.size().rows; ++row) rows.push_back(row_of(picture, row));
  return rows;
}

template <class Value>
bool accepted(const tl::expected<Value, std::string>& parsed) {
  require(parsed || !parsed.error().empty(), "a refusal says why");
  return parsed.has_value();
}

std::string shorthand(const reflection::Edgework& edgework) {
  const std::int64_t holders = std::int64_t{edgework.d_holders} + edgework.aa_holders;
  std::string text = fmt::format("{}B {}H //", holders + edgework.aa_holders, holders);
  for (const std::string& label : edgework.lit) text += " *" + label;
  for (const std::string& label : edgework.unlit) text += " " + label;
  for (const auto& plate : edgework.port_plates) {
    text += fmt::format(" [{}]", fmt::join(plate, ", "));
  }
  return text + " // " + edgework.serial;
}

void check_edgework(std::string_view text) {
  const auto edgework = reflection::parse_edgework(text);
  if (!accepted(edgework)) return;
  const std::string written = shorthand(*edgework);
  require(reflection::parse_edgework(written) == edgework, "edgework reads back", written);
  require(checked(*edgework) == edgework, "parsed edgework is in the usual spelling", written);
  const reflection::IconList icons = icons_for(*edgework);
  require(icons.total() <= 18, "a bomb has at most 18 icons", written);
  require(explain_icons(*edgework).back().after == icons, "the steps end in the list", written);
}

void check_icons(std::string_view text) {
  const auto icons = reflection::IconList::parse(text);
  if (!accepted(icons)) return;
  require(reflection::IconList::parse(icons->glyphs()) == icons, "an icon list reads back", text);
}

void check_seed_code(std::string_view text) {
  const auto board = reflection::decode_seed_code(text);
  if (!accepted(board)) return;
  const auto code = encode_seed_code(*board);
  require(code && text.find(*code) != std::string_view::npos, "a board has one seed code", text);
}

void check_reflection_board(std::string_view text) {
  const Rows rows = lines_of(text);
  const auto board = reflection::Board::parse(rows);
  if (!accepted(board)) return;
  require(rows_in(board->glyphs()) == rows, "a board is written as it was read", text);
  const auto code = encode_seed_code(*board);
  if (!accepted(code)) return;
  const auto again = reflection::decode_seed_code(*code);
  require(again == *board || again == board->mirrored(), "a seed code reads back", text);
}

/// The first line gives the source's row, column and heading, then perhaps the target's row and
/// column: one character each, in which `0` is just outside the grid.
void check_laser_board(std::string_view text) {
  Rows rows = lines_of(text);
  if (rows.empty() || rows.front().size() < 3) return;
  const std::string_view ends = rows.front();
  rows.erase(rows.begin());
  const auto position = [&](std::size_t at) {
    return Position{ends[at] - '1', ends[at + 1] - '1'};
  };
  const Ray source{position(0), static_cast<Heading>(ends[2] & 3)};
  const auto target = ends.size() < 5 ? std::nullopt : std::optional(position(3));

  const auto board = laser::Board::parse(rows, source, target);
  if (!accepted(board)) return;
  for (const Picture& picture : {board->glyphs(), board->draw()}) {
    require(laser::Board::parse(rows_in(picture), source, board->target()) == board,
            "a level reads back, with or without its beam", text);
  }
}

void check_clue(std::string_view text) {
  const auto clue = reflection::Clue::parse(text);
  if (!clue) return;
  const std::string written = name(*clue);
  require(written.front() == std::toupper(text.front()) && text.ends_with(written.substr(1)) &&
              reflection::Clue::parse(written) == clue,
          "a clue reads back", text);
}

void check_edge(std::string_view text) {
  const reflection::Edge edge = reflection::edge_named(text);
  require(name(edge) == (edge.fits(reflection::max_side) ? text : "?"), "an edge has one name",
          text);
}

}  // namespace
}  // namespace beamcheck::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const auto check : {check_edgework, check_icons, check_seed_code, check_reflection_board,
                           check_laser_board, check_clue, check_edge}) {
    check(text);
  }
  return 0;
}
