#pragma once

// What the two tuned tracers share. Both jump from obstacle to obstacle over a pair of bit masks.
//
// A beam here never turns back, so when it meets an inside source along the source's own axis it
// has its first heading: a loop. Across that axis the source is no obstacle. Every obstacle
// therefore ends the beam or turns it, and the jumps alternate between rows and columns.

#include <array>
#include <bit>
#include <cstdint>

#include "beamcheck/laser/beam.hpp"
#include "beamcheck/laser/detail/obstacles.hpp"
#include "engine/laser/cell_kinds.hpp"

namespace beamcheck::laser::detail {

constexpr bool has_bit(Mask mask, int bit) { return (mask >> bit & 1) != 0; }

/// By glyph: bit 0 for the mask of slashes, and bit 1 for that of backslashes.
inline constexpr auto masks_by_glyph = [] {
  std::array<std::uint8_t, 128> masks{};
  for (std::size_t byte = 0; byte < masks.size(); ++byte) {
    const Piece piece = piece_of(static_cast<Cell>(byte));
    if (piece != Piece::empty && piece != Piece::backslash) masks[byte] |= 1;
    if (piece != Piece::empty && piece != Piece::slash) masks[byte] |= 2;
  }
  return masks;
}();

constexpr void put(Obstacles& obstacles, int bit, Cell cell) {
  const Mask kind = masks_by_glyph[glyph(cell)];
  obstacles.slashes = (obstacles.slashes & ~(Mask{1} << bit)) | (kind & 1) << bit;
  obstacles.backslashes = (obstacles.backslashes & ~(Mask{1} << bit)) | (kind >> 1) << bit;
}

/// All ones or all zeros. A branch on where a beam goes would be a coin toss, so these stand in.
using Choice = int;

constexpr Choice choice(bool condition) { return -static_cast<int>(condition); }
constexpr int choose(Choice first, int one, int other) { return other ^ ((one ^ other) & first); }

constexpr Choice is_backwards(Heading heading) {
  return choice((static_cast<int>(heading) + 1) % 4 < 2);  // Up or left.
}

/// The first of the obstacles that lie ahead; any bit if there is none.
constexpr int nearest(Mask ahead, Choice backwards) {
  return choose(backwards, 63 - std::countl_zero(ahead | 1),
                std::countr_zero(ahead | Mask{1} << 63));
}

/// How a beam ends, given its length if the place where it stops counted.
constexpr Beam ending(Choice has_left, Choice at_target, Choice at_source, int length) {
  const auto number = [](BeamEnd end) { return static_cast<int>(end); };
  const int inside = choose(at_source, number(BeamEnd::loop), number(BeamEnd::wall));
  const int elsewhere = choose(has_left, number(BeamEnd::edge), inside);
  const Choice entered = ~has_left & (at_target | at_source);
  return {static_cast<BeamEnd>(choose(at_target, number(BeamEnd::target), elsewhere)),
          length - choose(entered, 0, 1)};
}

}  // namespace beamcheck::laser::detail
