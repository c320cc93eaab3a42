#pragma once

// How a board is spelt in an observation: as tiles, inside a border of one.

#include <algorithm>
#include <array>
#include <cstddef>

#include "beamcheck/laser/game_batch.hpp"

namespace beamcheck::laser {

inline constexpr std::size_t tile_kinds = static_cast<std::size_t>(Tile::outside) + 1;

/// By tile. Outside the grid there is nothing, as on an empty cell.
inline constexpr std::array<Cell, tile_kinds> cells_by_tile{
    Cell::empty,           Cell::empty,  Cell::slash,  Cell::backslash, Cell::fixed_slash,
    Cell::fixed_backslash, Cell::wall,   Cell::target, Cell::source,    Cell::source,
    Cell::source,          Cell::source, Cell::empty};

constexpr Cell cell_of(Tile tile) { return cells_by_tile[static_cast<int>(tile)]; }

constexpr Tile tile_of(Cell cell) {
  return static_cast<Tile>(std::find(cells_by_tile.begin(), cells_by_tile.end(), cell) -
                           cells_by_tile.begin());
}

constexpr Size with_border(Size frame) { return {frame.rows + 2, frame.cols + 2}; }

constexpr int tile_index(Position at, Size frame) {
  return (at.row + 1) * with_border(frame).cols + at.col + 1;
}

}  // namespace beamcheck::laser
