#pragma once

#include <concepts>
#include <cstdint>

#include "engine/optics/piece_rules.hpp"

namespace beamcheck {

/// A board as a beam sees it. `other_warp` is asked only about a cell that holds a warp.
template <class View>
concept OpticalView = requires(const View view, Position at) {
  { view.size() } -> std::same_as<Size>;
  { view.piece(at) } -> std::same_as<Piece>;
  { view.other_warp(at) } -> std::same_as<Position>;
};

enum class Fate : std::uint8_t { left_grid, absorbed, loop };

struct Walk {
  Fate fate = Fate::left_grid;
  Position end;    ///< Just outside the grid, on the absorbing piece, or back at the start.
  int length = 0;  ///< Entries into cells, the absorbing one and both warps of a jump included.

  friend constexpr bool operator==(Walk, Walk) = default;
};

struct IgnoreCell {
  constexpr void operator()(Position /*at*/) const {}
};

/// The specification of a beam, which every tuned tracer must equal. Calls `visit` with each cell
/// entered.
///
/// It needs no cap on its steps: no two rays lead to the same next ray, so the first ray to come
/// round again can only be `start`.
template <OpticalView View, std::invocable<Position> Visit = IgnoreCell>
constexpr Walk walk(const View& view, Ray start, Visit visit = {}) {
  Ray ray = start;
  int length = 0;
  const auto enter = [&](Position at) {
    ray.from = at;
    ++length;
    visit(at);
  };
  do {
    const Position next = neighbour(ray.from, ray.heading);
    if (!view.size().contains(next)) return {Fate::left_grid, next, length};
    enter(next);

    const Piece piece = view.piece(next);
    if (piece == Piece::warp) enter(view.other_warp(next));

    const std::optional<Heading> leaving = deflect(piece, ray.heading);
    if (!leaving) return {Fate::absorbed, next, length};
    ray.heading = *leaving;
  } while (ray != start);
  return {Fate::loop, start.from, length};
}

}  // namespace beamcheck
