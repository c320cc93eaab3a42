#pragma once

// What the two tuned tracers share. Both jump from obstacle to obstacle over a pair of bit masks:
// one has the slashes, one the backslashes, and what ends a beam is in both.
//
// A beam here never turns back, so when it meets an inside source along the source's own axis it
// has its first heading: a loop. Across that axis the source is no obstacle. Every obstacle
// therefore ends the beam or turns it, and the jumps alternate between rows and columns.

#include <array>
#include <bit>
#include <cstdint>

#include "engine/laser/beam.hpp"
#include "engine/laser/cell.hpp"

namespace beamcheck::laser::jumps {

using Mask = std::uint64_t;

constexpr bool has_bit(Mask mask, int bit) { return (mask >> bit & 1) != 0; }

struct Obstacles {
  Mask slashes = 0;
  Mask backslashes = 0;

  [[nodiscard]] Mask all() const { return slashes | backslashes; }
  [[nodiscard]] Mask mirrors() const { return slashes ^ backslashes; }

  void set(int bit, Cell cell) {
    const Mask kind = kinds[glyph(cell)];
    slashes = (slashes & ~(Mask{1} << bit)) | (kind & 1) << bit;
    backslashes = (backslashes & ~(Mask{1} << bit)) | (kind >> 1) << bit;
  }

  friend bool operator==(Obstacles, Obstacles) = default;

 private:
  static constexpr auto kinds = [] {
    std::array<std::uint8_t, 128> by_glyph{};
    for (std::size_t byte = 0; byte < by_glyph.size(); ++byte) {
      const Piece piece = piece_of(static_cast<Cell>(byte));
      if (piece != Piece::empty && piece != Piece::backslash) by_glyph[byte] |= 1;
      if (piece != Piece::empty && piece != Piece::slash) by_glyph[byte] |= 2;
    }
    return by_glyph;
  }();
};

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

}  // namespace beamcheck::laser::jumps
