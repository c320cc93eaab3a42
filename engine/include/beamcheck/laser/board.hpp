#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <variant>

#include "beamcheck/grid.hpp"
#include "beamcheck/laser/beam.hpp"
#include "beamcheck/laser/cell.hpp"
#include "beamcheck/laser/detail/line_masks.hpp"

namespace beamcheck::laser {

namespace detail {
struct Storage;
}

inline constexpr int max_side = 64;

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
  friend struct detail::Storage;

  Board(Grid<Cell> cells, Ray source, Position target);

  Grid<Cell> cells_;
  Ray source_;
  Position target_;
  detail::BySize<detail::LineMasks> masks_;
};

/// Traces every board, into as many `beams`. This is faster than one at a time, and
/// `PackedBoards` is faster still.
void trace(std::span<const Board> boards, std::span<Beam> beams);

}  // namespace beamcheck::laser
