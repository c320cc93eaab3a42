// Once every beam is drawn, any choice among the cells' remaining options gives the clues. What is
// left is to count the choices that agree with the icon list, without going through them all.
#pragma once

#include <array>
#include <cstdint>

#include "engine/reflection/search/sketch.hpp"

namespace beamcheck::reflection::search {

/// A piece for each cell, row-major.
using Pieces = std::array<Piece, max_cells>;

struct Fillings {
  std::uint64_t count = 0;  ///< Up to the limit. Too low, perhaps, if the effort was given up.
  Pieces example{};         ///< If there are any.
};

/// For a positive `limit`. `most_remembered` bounds the memory, at a cost in time alone.
Fillings count_fillings(const Layout& layout, const Sketch& sketch, std::uint64_t limit,
                        Effort& effort, std::size_t most_remembered = 1 << 20);

}  // namespace beamcheck::reflection::search
