#pragma once

// The parts of which games are made: boards, and single moves.

#include <algorithm>

#include "beamcheck/fuzz/cases.hpp"
#include "beamcheck/fuzz/choices.hpp"
#include "fuzz/kit/scenes.hpp"

namespace beamcheck::fuzz {

inline constexpr std::string_view icon_glyphs = "/\\|-#OL7JF";

inline bool has_piece(const Support& support, char glyph) {
  return support.pieces.find(glyph) != std::string::npos;
}

inline std::vector<std::string_view> row_views(const Picture& picture) {
  std::vector<std::string_view> rows(picture.size().rows);
  for (int row = 0; row < picture.size().rows; ++row) rows[row] = row_of(picture, row);
  return rows;
}

inline Picture with_mirrors_fixed(Picture grid) {
  std::ranges::replace(grid.cells(), '/', '{');
  std::ranges::replace(grid.cells(), '\\', '}');
  return grid;
}

/// The sides that both a game and an implementation can have.
class Sides {
 public:
  /// Throws std::invalid_argument if there is none.
  Sides(int least, int most, const Support& support);

  [[nodiscard]] int nearest(int side) const { return std::clamp(side, least_, most_); }
  /// Up to `spread` more than the least.
  int small(Choices& choices, int spread) const;
  int any(Choices& choices) const { return choices.between(least_, most_); }

 private:
  int least_;
  int most_;
};

/// Every beam that can be fired into a grid from outside.
std::vector<Ray> rays_into(Size size);

Position draw_cell(Choices& choices, Size size);

/// Picks a kind of cell first, so that the one source is hit as often as the many empty cells.
Position draw_cell_of_any_kind(Choices& choices, const Picture& glyphs);

Picture draw_scatter(Choices& choices, Size size, std::string_view glyphs, int percent);

// Laser Reflect.

Ray draw_source(Choices& choices, Size size, const Support& support);

/// Gives a level a target, and clears what is in the way or is not supported.
LaserLevel with_target(LaserLevel level, Choices& choices, const Support& support);

/// A scene's pieces as a level's, with the target where its beam ends.
LaserLevel level_from(Scene scene, const Support& support);

/// It may come transposed.
LaserLevel draw_level(Choices& choices, Size wanted, const Support& support);

/// Any action, legal or not, in a grid of this size or just outside it.
laser::Action draw_laser_action(Choices& choices, Size size);

/// One level of any shape, with at most so many cells, and edits near its beam.
LaserCase draw_laser_position(Choices& choices, int most_cells);

// Reflection.

/// Any pieces, with two warps or none. A scene may come transposed.
Picture draw_pieces(Choices& choices, Size size);

/// Clears what is not supported, and adds warps if they must be there.
Picture fitted(Picture answer, Choices& choices, const Support& support);

reflection::Action draw_reflection_action(Choices& choices, int side);

/// A board of any density, and no play.
ReflectionCase draw_reflection_board(Choices& choices, int longest_side);

}  // namespace beamcheck::fuzz
