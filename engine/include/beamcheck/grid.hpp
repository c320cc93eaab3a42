#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "beamcheck/geometry.hpp"

namespace beamcheck {

/// A rectangle of cells, stored row-major.
template <class Cell>
class Grid {
 public:
  Grid() = default;
  Grid(Size size, Cell fill) : size_(size), cells_(size.cells(), fill) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] std::span<Cell> cells() { return cells_; }

  const Cell& operator[](Position at) const { return cells_[index(at)]; }
  Cell& operator[](Position at) { return cells_[index(at)]; }

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  [[nodiscard]] int index(Position at) const { return at.row * size_.cols + at.col; }

  Size size_;
  std::vector<Cell> cells_;
};

/// A board in glyphs, as transcripts spell it.
using Picture = Grid<char>;

inline std::string_view row_of(const Picture& picture, int row) {
  return {&picture[{row, 0}], static_cast<std::size_t>(picture.size().cols)};
}

/// Calls `visit` with every position, in row-major order.
template <class Visit>
constexpr void for_each_position(Size size, Visit visit) {
  for (int row = 0; row < size.rows; ++row) {
    for (int col = 0; col < size.cols; ++col) visit(Position{row, col});
  }
}

}  // namespace beamcheck
