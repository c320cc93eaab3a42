#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "engine/laser/cell.hpp"
#include "engine/optics/grid.hpp"

namespace beamcheck::laser {

inline constexpr int max_side = 64;

enum class BeamEnd : std::uint8_t { target, wall, edge, loop };

std::string_view name(BeamEnd end);

struct Beam {
  BeamEnd end = BeamEnd::edge;
  int length = 0;

  friend bool operator==(Beam, Beam) = default;
};

/// A grid with its source and target, which is valid by construction.
class Board {
 public:
  /// Reads a level's grid, or says what is wrong with it and where. A `T` in `rows` can stand for
  /// `target`.
  static tl::expected<Board, std::string> parse(std::span<const std::string_view> rows, Ray source,
                                                std::optional<Position> target);

  [[nodiscard]] Size size() const { return cells_.size(); }
  [[nodiscard]] Ray source() const { return source_; }
  [[nodiscard]] Position target() const { return target_; }
  [[nodiscard]] const Grid<Cell>& cells() const { return cells_; }
  [[nodiscard]] Cell operator[](Position at) const { return cells_[at]; }

  /// Changes a cell other than the source's and the target's to anything but those two.
  void set(Position at, Cell cell);

  /// Follows the beam with the tuned tracer.
  [[nodiscard]] Beam trace() const;

  /// The glyphs of the cells, with `T` and `S` but no beam.
  [[nodiscard]] Picture glyphs() const;

  /// The glyphs, with `*` on each empty cell that the beam crosses.
  [[nodiscard]] Picture draw() const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  Board(Grid<Cell> cells, Ray source, Position target);

  // These keep `obstacles_` for the tuned tracer, and are defined beside it.
  void index_obstacles();
  void index_obstacle(Position at);

  Grid<Cell> cells_;
  Ray source_;
  Position target_;
  std::vector<std::uint64_t> obstacles_;  // A bit mask for each row, then one for each column.
};

}  // namespace beamcheck::laser
