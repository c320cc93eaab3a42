#pragma once

// The optics table recast as byte shuffles.
//
// A beam that is turned back retraces its way, so the kernels stop it there, as a black hole does.
// Every piece then has one way to turn the beams that it lets through, and a set that it stops.

#include <array>
#include <cstddef>
#include <cstdint>

#include "beamcheck/reflection/clues.hpp"
#include "engine/optics/piece_rules.hpp"

namespace beamcheck::reflection::simd {

/// Bytes are shuffled within blocks of this many.
inline constexpr int block = 16;

/// The whole vector on every real processor. A cap bounds the stack where the width is unknown.
inline constexpr int most_lanes = 64;

constexpr std::size_t lasers_of(int side) { return all_sides.size() * side; }

inline constexpr std::size_t most_lasers = lasers_of(max_side);

using Table = std::array<std::uint8_t, block>;

/// A byte for each piece.
template <class Entry>
constexpr Table tabulate(Entry entry) {
  Table table{};
  for (const PieceRule& rule : piece_rules) {
    table[static_cast<int>(rule.piece)] = static_cast<std::uint8_t>(entry(rule.piece));
  }
  return table;
}

constexpr bool lets_through(Piece piece, Heading heading) {
  return deflect(piece, heading) && deflect(piece, heading) != opposite(heading);
}

/// The bits that a piece flips in the heading of any beam that it lets through.
constexpr int turn_of(Piece piece) {
  for (const Heading heading : all_headings) {
    if (!lets_through(piece, heading)) continue;
    return static_cast<int>(heading) ^ static_cast<int>(*deflect(piece, heading));
  }
  return 0;
}

}  // namespace beamcheck::reflection::simd
