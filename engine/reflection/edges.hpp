#pragma once

#include "beamcheck/reflection/clues.hpp"

namespace beamcheck::reflection {

/// Calls `visit` with every edge of a board, in listed order.
template <class Visit>
constexpr void for_each_edge(int board_side, Visit visit) {
  for (const Side side : all_sides) {
    for (int index = 0; index < board_side; ++index) visit(Edge{side, index});
  }
}

/// The laser that an edge fires, from just outside the board.
constexpr Ray laser_from(Edge edge, int side) {
  switch (edge.side) {
    case Side::top: return {{-1, edge.index}, Heading::down};
    case Side::bottom: return {{side, edge.index}, Heading::up};
    case Side::left: return {{edge.index, -1}, Heading::right};
    case Side::right: break;
  }
  return {{edge.index, side}, Heading::left};
}

}  // namespace beamcheck::reflection
