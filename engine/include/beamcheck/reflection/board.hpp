#pragma once

#include <array>
#include <cassert>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "beamcheck/grid.hpp"
#include "beamcheck/piece.hpp"

namespace beamcheck::reflection {

namespace detail {
struct Storage;
}

inline constexpr int min_side = 4;
inline constexpr int max_side = 12;
inline constexpr int max_cells = max_side * max_side;

/// A board's two warps, in row-major order, if it has any.
using Warps = std::optional<std::array<Position, 2>>;

/// A square of pieces with two warps or none. It is valid by construction, and never allocates.
class Board {
 public:
  /// A board with only its warps, given in any order; or what is wrong with them or the side.
  static tl::expected<Board, std::string> blank(int side, std::span<const Position> warps = {});

  /// Reads rows of glyphs, or says what is wrong with them and where.
  static tl::expected<Board, std::string> parse(std::span<const std::string_view> rows);

  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] Size size() const { return {side_, side_}; }
  [[nodiscard]] const Warps& warps() const { return warps_; }
  [[nodiscard]] Piece operator[](Position at) const { return cells_[index_of(at)]; }

  /// Changes a cell that is no warp to anything but a warp.
  void set(Position at, Piece piece) {
    assert(size().contains(at) && (*this)[at] != Piece::warp && piece != Piece::warp);
    cells_[index_of(at)] = piece;
  }

  /// With nothing but the warps, as the player first sees it.
  [[nodiscard]] Board cleared() const;

  /// The left-right mirror image.
  [[nodiscard]] Board mirrored() const;

  [[nodiscard]] Picture glyphs() const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  friend struct detail::Storage;

  [[nodiscard]] int index_of(Position at) const { return at.row * side_ + at.col; }
  void place_warps(Position one, Position other);

  // The side comes first, so that it often shares a cache line with a small board's cells.
  int side_ = min_side;
  std::array<Piece, max_cells> cells_{};
  Warps warps_;
};

}  // namespace beamcheck::reflection
