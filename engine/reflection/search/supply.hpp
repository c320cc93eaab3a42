// Keeps the search within the icon list, by Hall's condition: the cells that must take a piece from
// some group cannot outnumber the group's stock. Watching a few telling groups catches a shortage
// long before it is known which cell holds which piece.
#pragma once

#include <array>
#include <cstdint>

#include "engine/reflection/search/piece_set.hpp"

namespace beamcheck::reflection::search {

/// Bit n stands for `groups[n]`.
using GroupSet = std::uint32_t;

inline constexpr auto groups = [] {
  using enum Piece;
  std::array<PieceSet, 31> sets{};
  auto next = sets.begin();
  for (int kind = 0; kind < filling_kinds; ++kind) *next++ = 1U << kind;
  for (const Heading in : all_headings) *next++ = reversing(in);
  const PieceSet rising = set_of(slash, lower_right, upper_left);
  const PieceSet falling = set_of(backslash, lower_left, upper_right);
  const PieceSet flat = set_of(vertical_mirror, horizontal_mirror, square);
  const PieceSet triangles = set_of(lower_left, upper_right, lower_right, upper_left);
  const PieceSet icons = any_filling & ~set_of(empty);
  for (const PieceSet set :
       {set_of(slash, lower_right), set_of(slash, upper_left), set_of(backslash, lower_left),
        set_of(backslash, upper_right), set_of(vertical_mirror, square),
        set_of(horizontal_mirror, square), set_of(empty, vertical_mirror),
        set_of(empty, horizontal_mirror), rising, falling, rising | falling, flat, triangles,
        flat | triangles, icons & ~absorbing, icons}) {
    *next++ = set;
  }
  return sets;
}();

/// For each set of fillings, the groups that hold all of it.
extern const std::array<GroupSet, any_filling + 1> groups_holding;

class Supply {
 public:
  /// For a board on which every open cell could still hold anything.
  explicit Supply(const PerFilling<int>& stock);

  /// Notes that a cell's options have shrunk. Fails if some group is now short.
  [[nodiscard]] bool narrow(PieceSet before, PieceSet after) {
    bool enough = true;
    for_each_bit(groups_holding[after] & ~groups_holding[before], [&](int group) {
      if (spare_[group] == 0) enough = false;
      if (--spare_[group] == 0) used_up_ |= GroupSet{1} << group;
    });
    return enough;
  }

  /// A group that has newly run out, and so is barred from every cell that has another option; or
  /// the empty set.
  PieceSet take_used_up() {
    if (used_up_ == 0) return 0;
    const int group = std::countr_zero(used_up_);
    used_up_ &= used_up_ - 1;
    return groups[group];
  }

 private:
  std::array<std::uint8_t, groups.size()> spare_{};
  GroupSet used_up_ = 0;
};

}  // namespace beamcheck::reflection::search
