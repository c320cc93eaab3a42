#pragma once

// What the SIMD tracer holds in a byte, and the optics table recast as byte shuffles.

#include <array>
#include <cstdint>

#include "beamcheck/reflection/clues.hpp"
#include "engine/optics/piece_rules.hpp"

namespace beamcheck::reflection::simd {

/// What lies ahead of a beam: four times the cells that it will enter until it leaves, is absorbed
/// or is turned back, plus which of these it is. Sums saturate at `unknown`.
namespace outlook {
inline constexpr std::uint8_t turned_back = 0;
inline constexpr std::uint8_t absorbed = 1;
inline constexpr std::uint8_t leaves = 2;
inline constexpr std::uint8_t end_bits = 3;
inline constexpr std::uint8_t one_cell = 4;
inline constexpr std::uint8_t unknown = 255;
}  // namespace outlook

/// A byte for each piece.
using Table = std::array<std::uint8_t, 16>;

template <class Entry>
constexpr Table tabulate(Entry entry) {
  Table table{};
  for (const PieceRule& rule : piece_rules) table[static_cast<int>(rule.piece)] = entry(rule.piece);
  return table;
}

constexpr Heading across_backslash(Heading heading) { return *deflect(Piece::backslash, heading); }
constexpr Heading across_slash(Heading heading) { return *deflect(Piece::slash, heading); }

/// The top bit is set where a piece turns the beam as `\` does, and the next as `/` does.
template <Heading heading>
inline constexpr Table turns = tabulate([](Piece piece) -> std::uint8_t {
  if (deflect(piece, heading) == across_backslash(heading)) return 0x80;
  return deflect(piece, heading) == across_slash(heading) ? 0x40 : 0;
});

/// Where a piece ends the beam's way, an outlook that is less than any other.
template <Heading heading>
inline constexpr Table stops = tabulate([](Piece piece) {
  if (!deflect(piece, heading)) return outlook::absorbed;
  return deflect(piece, heading) == opposite(heading) ? outlook::turned_back : outlook::unknown;
});

inline constexpr Table lengths = tabulate([](Piece piece) -> std::uint8_t {
  return piece == Piece::warp ? 2 * outlook::one_cell : outlook::one_cell;
});

/// By the end bits of an outlook.
inline constexpr Table colours = [] {
  Table table{};
  table[outlook::turned_back] = static_cast<std::uint8_t>(Colour::yellow);
  table[outlook::absorbed] = static_cast<std::uint8_t>(Colour::ash);
  table[outlook::leaves] = static_cast<std::uint8_t>(Colour::green);
  return table;
}();

}  // namespace beamcheck::reflection::simd
