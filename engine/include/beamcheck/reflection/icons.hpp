#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "beamcheck/reflection/board.hpp"

namespace beamcheck::reflection {

/// The icons are the pieces that a tap can place: one for each digit of the timer.
inline constexpr int icon_kinds = 10;

constexpr Piece icon_for_digit(int digit) { return static_cast<Piece>(digit + 1); }
constexpr int digit_for_icon(Piece icon) { return static_cast<int>(icon) - 1; }
constexpr bool is_icon(Piece piece) { return piece != Piece::empty && piece != Piece::warp; }

/// How many there are of each icon.
struct IconList {
  std::array<int, icon_kinds> by_digit{};

  /// Reads glyphs in any order, passing over spaces, or says which is no icon.
  static tl::expected<IconList, std::string> parse(std::string_view glyphs);
  static IconList on(const Board& board);

  /// For a piece that `is_icon`.
  constexpr int operator[](Piece icon) const { return by_digit[digit_for_icon(icon)]; }
  constexpr int& operator[](Piece icon) { return by_digit[digit_for_icon(icon)]; }

  [[nodiscard]] int total() const;

  /// In timer order.
  [[nodiscard]] std::string glyphs() const;

  friend bool operator==(const IconList&, const IconList&) = default;
};

}  // namespace beamcheck::reflection
