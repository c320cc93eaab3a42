#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "beamcheck/geometry.hpp"

namespace beamcheck::laser::detail {

/// A picture of every board, in bytes, on which the beams are to be drawn.
struct Canvas {
  std::uint8_t* bytes;
  std::size_t board_stride;
  const std::uint8_t* background;  ///< The pictures without their beams.
  std::size_t background_stride;   ///< 0 if all boards have the same.
  int row_stride;
  int first_cell;

  /// The same, without its first boards.
  [[nodiscard]] Canvas from(std::size_t board) const {
    Canvas rest = *this;
    rest.bytes += board * board_stride;
    rest.background += board * background_stride;
    return rest;
  }

  /// Lays the first board's background, and gives its first cell.
  [[nodiscard]] std::uint8_t* prepare() const {
    std::memcpy(bytes, background, board_stride);
    return bytes + first_cell;
  }
};

}  // namespace beamcheck::laser::detail
