#include "beamcheck/reflection/seed_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "beamcheck/reflection/icons.hpp"
#include "engine/optics/piece_rules.hpp"
#include "engine/reflection/pasted_text.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {
namespace {

/// A cell's number in a code is its place here.
constexpr std::string_view numbered_glyphs = "./\\|-#O@L7";

/// The character for two cells is at ten times the first one's number, plus the second's.
// clang-format off
constexpr std::array<std::string_view, 100> code_characters{
    "A", "B", "C", "D", "E", "F", "G", "H", "I",  "J",
    "K", "T", "c", "l", "u", "3", "#", "@", ".",  "(",
    "L", "U", "d", "m", "v", "4", "§", "÷", ",",  ")",
    "M", "V", "e", "n", "w", "5", "&", "$", "¥",  "{",
    "N", "W", "f", "o", "x", "6", "*", "£", "~",  "}",
    "O", "X", "g", "p", "y", "7", "+", ":", "/",  ";",
    "P", "Y", "h", "q", "z", "8", "-", "<", "\\", "|",
    "Q", "Z", "i", "r", "0", "9", "%", ">", "[",  "©",
    "R", "a", "j", "s", "1", "?", "_", "¢", "]",  "®",
    "S", "b", "k", "t", "2", "!", "=", "€", "^",  "¤",
};
// clang-format on

constexpr int pairs_in_row(int side) { return (side + 1) / 2; }

std::string spell_code(const Board& board) {
  const auto number = [&](Position at) {
    return board.size().contains(at) ? numbered_glyphs.find(glyph(board[at])) : 0;
  };
  std::string code;
  for_each_position({board.side(), pairs_in_row(board.side())}, [&](Position pair) {
    code += code_characters[10 * number({pair.row, 2 * pair.col}) +
                            number({pair.row, 2 * pair.col + 1})];
  });
  return code;
}

/// Names the character that `text` starts with: by its code point, if it is UTF-8 beyond ASCII.
std::string describe_first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const int bytes = std::countl_one(lead);
  if (bytes < 2 || bytes > 4 || bytes > std::ssize(text)) return describe_byte(text.front());
  int code_point = lead & (0x7F >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xC0) != 0x80) return describe_byte(text.front());
    code_point = code_point << 6 | (byte & 0x3F);
  }
  const bool is_visible = code_point > 0xAD && code_point < 0x600;  // Latin, Greek, Cyrillic.
  const std::string number = fmt::format("U+{:04X}", code_point);
  return is_visible ? fmt::format("{} ({})", number, text.substr(0, bytes)) : number;
}

/// The glyphs that a code spells, two for each character.
tl::expected<std::string, std::string> glyphs_of_code(std::string_view code) {
  std::string glyphs;
  while (!code.empty()) {
    const auto* const found = std::ranges::find_if(
        code_characters, [&](std::string_view character) { return code.starts_with(character); });
    if (found == code_characters.end()) {
      return tl::unexpected(
          fmt::format("the seed code has {} as character {}, and no seed code uses that",
                      describe_first_character(code), glyphs.size() / 2 + 1));
    }
    const auto pair = found - code_characters.begin();
    glyphs += {numbered_glyphs[pair / 10], numbered_glyphs[pair % 10]};
    code.remove_prefix(found->size());
  }
  return glyphs;
}

tl::expected<int, std::string> side_of_code(std::ptrdiff_t length) {
  std::string lengths;
  for (int side = min_side; side <= max_side; ++side) {
    const int needed = side * pairs_in_row(side);
    if (length == needed) return side;
    if (side > min_side) lengths += side == max_side ? " or " : ", ";
    lengths += std::to_string(needed);
  }
  return tl::unexpected(
      fmt::format("the seed code has {}, a length that fits no board; it must have {}",
                  counted(length, "character"), lengths));
}

tl::expected<Board, std::string> board_of_code(std::string_view glyphs, int side) {
  const int width = 2 * pairs_in_row(side);
  std::vector<std::string_view> rows;
  for (int row = 0; row < side; ++row) {
    const std::string_view padded = glyphs.substr(static_cast<std::size_t>(row) * width, width);
    if (width > side && padded.back() != glyph(Piece::empty)) {
      return tl::unexpected(fmt::format(
          "character {} of the seed code puts '{}' past the end of row {}, where the padding must "
          "be empty",
          (row + 1) * pairs_in_row(side), padded.back(), row));
    }
    rows.push_back(padded.substr(0, side));
  }
  return Board::parse(rows).map_error(
      [](const std::string& fault) { return "in the seed code, " + fault; });
}

}  // namespace

tl::expected<std::string, std::string> encode_seed_code(const Board& board, bool prefer_mirrored) {
  const IconList icons = IconList::on(board);
  const bool numbered = icons[Piece::lower_left] + icons[Piece::upper_right] > 0;
  const bool unnumbered = icons[Piece::lower_right] + icons[Piece::upper_left] > 0;
  if (numbered && unnumbered) {
    return tl::unexpected<std::string>(
        "the board mixes J or F with L or 7, so it has no seed code");
  }
  const bool mirror = unnumbered || (prefer_mirrored && !numbered);
  return spell_code(mirror ? board.mirrored() : board);
}

tl::expected<Board, std::string> decode_seed_code(std::string_view code) {
  const auto glyphs = glyphs_of_code(trimmed(code));
  if (!glyphs) return tl::unexpected(glyphs.error());
  const auto side = side_of_code(std::ssize(*glyphs) / 2);
  if (!side) return tl::unexpected(side.error());
  return board_of_code(*glyphs, *side);
}

}  // namespace beamcheck::reflection
