#pragma once

#include <array>
#include <optional>

#include "beamcheck/geometry.hpp"
#include "beamcheck/piece.hpp"

namespace beamcheck {

struct PieceRule {
  Piece piece;
  char glyph;
  /// The heading with which a beam leaves, by the one with which it entered; none if absorbed.
  std::array<std::optional<Heading>, 4> leaves;
};

/// The optics of both games, in the order of `Piece`.
inline constexpr auto piece_rules = [] {
  using enum Heading;
  constexpr auto none = std::nullopt;
  // clang-format off
  return std::array<PieceRule, 12>{{
      //                     entering:  up     right  down   left
      {Piece::empty,             '.',  {up,    right, down,  left }},
      {Piece::slash,             '/',  {right, up,    left,  down }},
      {Piece::backslash,         '\\', {left,  down,  right, up   }},
      {Piece::vertical_mirror,   '|',  {up,    left,  down,  right}},
      {Piece::horizontal_mirror, '-',  {down,  right, up,    left }},
      {Piece::square,            '#',  {down,  left,  up,    right}},
      {Piece::black_hole,        'O',  {none,  none,  none,  none }},
      {Piece::lower_left,        'L',  {down,  left,  right, up   }},
      {Piece::upper_right,       '7',  {left,  down,  up,    right}},
      {Piece::lower_right,       'J',  {down,  up,    left,  right}},
      {Piece::upper_left,        'F',  {right, left,  up,    down }},
      {Piece::warp,              '@',  {up,    right, down,  left }},
  }};
  // clang-format on
}();

constexpr char glyph(Piece piece) { return piece_rules[static_cast<int>(piece)].glyph; }

constexpr std::optional<Piece> piece_for_glyph(char glyph) {
  for (const PieceRule& rule : piece_rules) {
    if (rule.glyph == glyph) return rule.piece;
  }
  return std::nullopt;
}

/// The heading with which a beam leaves `piece`, unless it is absorbed.
constexpr std::optional<Heading> deflect(Piece piece, Heading entering) {
  return piece_rules[static_cast<int>(piece)].leaves[static_cast<int>(entering)];
}

}  // namespace beamcheck
