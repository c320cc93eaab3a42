#include "beamcheck/reflection/icons.hpp"

#include <fmt/format.h>

#include <numeric>

#include "engine/optics/piece_rules.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {

tl::expected<IconList, std::string> IconList::parse(std::string_view glyphs) {
  IconList icons;
  for (std::size_t index = 0; index < glyphs.size(); ++index) {
    if (glyphs[index] == ' ') continue;
    const std::optional<Piece> piece = piece_for_glyph(glyphs[index]);
    if (!piece || !is_icon(*piece)) {
      return tl::unexpected(
          fmt::format("the icon list has {} as character {}: the icons are / \\ | - # O L 7 J F",
                      describe_byte(glyphs[index]), index + 1));
    }
    ++icons[*piece];
  }
  return icons;
}

IconList IconList::on(const Board& board) {
  IconList icons;
  for_each_position(board.size(), [&](Position at) {
    if (is_icon(board[at])) ++icons[board[at]];
  });
  return icons;
}

int IconList::total() const { return std::accumulate(by_digit.begin(), by_digit.end(), 0); }

std::string IconList::glyphs() const {
  std::string text;
  for (int digit = 0; digit < icon_kinds; ++digit) {
    text.append(by_digit[digit], glyph(icon_for_digit(digit)));
  }
  return text;
}

}  // namespace beamcheck::reflection
