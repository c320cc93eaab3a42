#pragma once

// What the sweeps hold in a byte.

#include <cstdint>

#include "engine/reflection/simd_rules.hpp"
#include "engine/reflection/storage.hpp"

/// What lies ahead of a beam: four times the cells that it will enter until it leaves, is absorbed
/// or is turned back, plus which of these it is. Sums saturate at `unknown`.
namespace beamcheck::reflection::simd::outlook {

inline constexpr std::uint8_t turned_back = 0;
inline constexpr std::uint8_t absorbed = 1;
inline constexpr std::uint8_t leaves = 2;
inline constexpr std::uint8_t end_bits = 3;
inline constexpr std::uint8_t one_cell = reflection::detail::Storage::one_cell;
inline constexpr std::uint8_t unknown = 255;

/// Which way a cell sends on the beams that it lets through.
enum Way : std::uint8_t { straight, by_slash, by_backslash, by_warp };

inline constexpr Table ways = tabulate([](Piece piece) {
  if (piece == Piece::warp) return by_warp;
  if (turn_of(piece) == turn_of(Piece::slash)) return by_slash;
  return turn_of(piece) == turn_of(Piece::backslash) ? by_backslash : straight;
});

/// Where a piece stops the beam, an outlook that is less than any other.
template <Heading heading>
inline constexpr Table stops = tabulate([](Piece piece) {
  if (lets_through(piece, heading)) return unknown;
  return deflect(piece, heading) ? turned_back : absorbed;
});

inline constexpr Table lengths =
    tabulate([](Piece piece) { return piece == Piece::warp ? 2 * one_cell : one_cell; });

/// By the end bits of an outlook.
inline constexpr Table colours = [] {
  Table table{};
  table[turned_back] = static_cast<std::uint8_t>(Colour::yellow);
  table[absorbed] = static_cast<std::uint8_t>(Colour::ash);
  table[leaves] = static_cast<std::uint8_t>(Colour::green);
  return table;
}();

}  // namespace beamcheck::reflection::simd::outlook
