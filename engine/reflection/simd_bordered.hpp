#pragma once

// A board as the one-board kernel sees it: a spot for each cell, and one of border after each row.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "engine/reflection/edges.hpp"
#include "engine/reflection/simd_rules.hpp"

namespace beamcheck::reflection::simd {

/// A spot's byte has the colour of a beam that stops there, the turn of one that does not, and a
/// bit for each heading that is let through. A beam's heading is kept in the bits of the turn.
namespace spot {

inline constexpr std::uint8_t colour_bits = 0b0011;
inline constexpr std::uint8_t turn_bits = 0b1100;

constexpr std::uint8_t as_turn(int bits) { return static_cast<std::uint8_t>(bits << 2); }
constexpr std::uint8_t as_turn(Heading heading) { return as_turn(static_cast<int>(heading)); }

constexpr std::uint8_t gate(Heading heading) {
  return static_cast<std::uint8_t>(0x10 << static_cast<int>(heading));
}

/// A warp stops nothing, so it is marked by the colour that no clue has.
inline constexpr Table by_piece = tabulate([](Piece piece) {
  const Colour colour = piece == Piece::black_hole ? Colour::ash : Colour::yellow;
  int bits = piece == Piece::warp ? colour_bits : static_cast<int>(colour);
  for (const Heading heading : all_headings) {
    if (lets_through(piece, heading)) bits |= gate(heading);
  }
  return bits | as_turn(turn_of(piece));
});

inline constexpr std::uint8_t warp = by_piece[static_cast<int>(Piece::warp)];

inline constexpr Table gates = [] {
  Table table{};
  for (const Heading heading : all_headings) table[as_turn(heading)] = gate(heading);
  return table;
}();

static_assert(static_cast<int>(Colour::green) == 0, "the border is a byte of zero");

}  // namespace spot

constexpr int spot_of(Position at, int side) { return at.row * (side + 1) + at.col; }
constexpr int blocks_for(int side) { return (spot_of({side, 0}, side) + block - 1) / block; }

/// All that depends only on the side of a board.
struct BorderedLayout {
  static constexpr std::uint8_t nowhere = 0x80;  // A shuffle gives zero for this index.
  static constexpr std::uint8_t off_board = 0xff;

  /// Which cells fill a block of spots.
  struct Source {
    int first_cell = 0;
    Table offsets{};
  };

  explicit constexpr BorderedLayout(int side) {
    for (int index = 0; index < blocks_for(max_side); ++index) {
      sources[index] = source_of(index * block, side);
    }
    for (const Heading heading : all_headings) {
      steps[spot::as_turn(heading)] =
          static_cast<std::uint8_t>(spot_of(neighbour({}, heading), side));
    }
    starts.fill(off_board);
    int lane = 0;
    for_each_edge(side, [&](Edge edge) {
      const auto [from, heading] = laser_from(edge, side);
      starts[lane] = static_cast<std::uint8_t>(spot_of(neighbour(from, heading), side));
      headings[lane++] = spot::as_turn(heading);
    });
  }

  static constexpr Source source_of(int first_spot, int side) {
    const int borders_before = first_spot / (side + 1);
    Source source{.first_cell = std::min(first_spot - borders_before, max_cells - block)};
    for (int index = 0; index < block; ++index) {
      const Position at{(first_spot + index) / (side + 1), (first_spot + index) % (side + 1)};
      const auto offset = static_cast<std::uint8_t>(at.row * side + at.col - source.first_cell);
      source.offsets[index] = Size{side, side}.contains(at) ? offset : nowhere;
    }
    return source;
  }

  /// Each laser's first spot and heading, in listed order. Spare lanes start off the board.
  alignas(most_lanes) std::array<std::uint8_t, most_lanes> starts{};
  alignas(most_lanes) std::array<std::uint8_t, most_lanes> headings{};
  Table steps{};
  std::array<Source, blocks_for(max_side)> sources{};
};

inline constexpr auto bordered_layouts = []<int... index>(std::integer_sequence<int, index...>) {
  return std::array{BorderedLayout(min_side + index)...};
}
(std::make_integer_sequence<int, max_side - min_side + 1>());

}  // namespace beamcheck::reflection::simd
