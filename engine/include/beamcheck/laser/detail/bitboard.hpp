#pragma once

#include <array>
#include <cstdint>

#include "beamcheck/grid.hpp"
#include "beamcheck/laser/beam.hpp"
#include "beamcheck/laser/cell.hpp"
#include "beamcheck/laser/detail/obstacles.hpp"

namespace beamcheck::laser::detail {

/// The tuned tracer for grids of up to 8x8, where one word has a bit for every cell.
class Bitboard {
 public:
  static constexpr int side = 8;

  Bitboard() = default;
  Bitboard(const Grid<Cell>& cells, Ray source, Position target);

  void set(Position at, Cell cell);

  [[nodiscard]] Beam trace() const;

  /// Marks the cells between obstacles that the beam crosses.
  void mark(Picture& picture) const;

  friend bool operator==(const Bitboard&, const Bitboard&) = default;

 private:
  template <class Visit>
  Beam follow(Visit visit) const;

  Obstacles obstacles_;
  Mask grid_ = 0;
  Mask source_ = 0;     // Its bit, if it is inside.
  Mask first_ray_ = 0;  // The cells ahead of the source.
  std::int8_t heading_ = 0;
  std::int8_t first_ = 0;         // The source's square, or the first that its beam enters.
  std::int8_t first_length_ = 0;  // The beam's length on that square.
  std::int8_t target_square_ = -1;
  std::int8_t target_exit_ = -1;  // For an outside target: eight times a heading, plus a line.
  std::array<std::int8_t, 4> beyond_{};  // By heading, the row or column just outside the grid.
};

}  // namespace beamcheck::laser::detail
