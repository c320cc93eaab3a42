#pragma once

// Boards for tests, properties and benchmarks.

#include <ostream>
#include <string>
#include <vector>

#include "beamcheck/laser/game.hpp"
#include "beamcheck/random.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/optics/border.hpp"
#include "engine/optics/random_position.hpp"

namespace beamcheck::laser {

/// A position in mid-game: unlike a level, `rows` may hold the player's mirrors.
inline Board board_of(const std::vector<std::string>& rows, Ray source,
                      std::optional<Position> target = std::nullopt) {
  std::vector<std::string> level = rows;
  for (std::string& row : level) {
    for (char& cell : row) {
      if (is_players_mirror(static_cast<Cell>(cell))) cell = glyph(Cell::empty);
    }
  }
  const std::vector<std::string_view> views(level.begin(), level.end());
  Board board = Board::parse(views, source, target).value();
  for_each_position(board.size(), [&](Position at) {
    const auto cell = static_cast<Cell>(rows[at.row][at.col]);
    if (is_players_mirror(cell)) board.set(at, cell);
  });
  return board;
}

inline Game game_of(const Board& board) { return Game(Levels{{"", board}}); }

/// In the grid or just outside an edge.
inline Position random_spot(Random& random, Size size) {
  for (;;) {
    const Position bordered = random_position(random, {size.rows + 2, size.cols + 2});
    const Position at{bordered.row - 1, bordered.col - 1};
    if (size.contains(at) || inward(size, at)) return at;
  }
}

/// Any position, solvable or not, with about `percent` of its cells drawn from `glyphs`.
inline Board random_board(Random& random, Size size, int percent,
                          std::string_view glyphs = "#{}/\\") {
  const Position from = random_spot(random, size);
  const Ray source{from, inward(size, from).value_or(random.pick(all_headings))};
  Position target = from;
  while (target == from) target = random_spot(random, size);

  std::vector<std::string> rows(size.rows, std::string(size.cols, glyph(Cell::empty)));
  for_each_position(size, [&](Position at) {
    if (at == from || at == target || random.below(100) >= percent) return;
    rows[at.row][at.col] = random.pick(glyphs);
  });
  return board_of(rows, source, target);
}

inline std::vector<std::string> rows_of(const Picture& picture) {
  std::vector<std::string> rows;
  for (int row = 0; row < picture.size().rows; ++row) rows.emplace_back(row_of(picture, row));
  return rows;
}

inline std::ostream& operator<<(std::ostream& out, Beam beam) {
  return out << name(beam.end) << " after " << beam.length;
}

inline std::ostream& operator<<(std::ostream& out, const Board& board) {
  const auto [from, heading] = board.source();
  out << "source " << from.row << ',' << from.col << ' ' << name(heading) << ", target "
      << board.target().row << ',' << board.target().col;
  for (const std::string& row : rows_of(board.glyphs())) out << '\n' << row;
  return out;
}

}  // namespace beamcheck::laser
