// Jumps from obstacle to obstacle, over a bit mask for each row and each column.
//
// A beam here never turns back, so when it meets an inside source along the source's own axis it
// has its first heading: a loop. Across that axis the source is left out of the masks. Every
// obstacle therefore ends the beam or turns it, and the jumps alternate between rows and columns.

#include <bit>
#include <cstdlib>
#include <utility>

#include "engine/laser/board.hpp"

namespace beamcheck::laser {
namespace {

using Mask = std::uint64_t;

constexpr Mask whole_line = ~Mask{0};

/// What each glyph does to a beam's direction along its line: `\` keeps it (right becomes down),
/// `/` negates it (right becomes up), and 0 stops the beam.
constexpr auto turns = [] {
  std::array<std::int8_t, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    const Piece piece = piece_of(static_cast<Cell>(byte));
    if (piece == Piece::backslash) table[byte] = 1;
    if (piece == Piece::slash) table[byte] = -1;
  }
  return table;
}();

/// A beam on its way along one row or column.
struct Leg {
  bool vertical;
  int line;       // Which row or column.
  int offset;     // How far along it.
  int direction;  // 1 towards higher offsets, -1 towards lower.

  explicit Leg(Ray ray)
      : vertical(is_vertical(ray.heading)),
        line(vertical ? ray.from.col : ray.from.row),
        offset(vertical ? ray.from.row : ray.from.col),
        direction(ray.heading == Heading::right || ray.heading == Heading::down ? 1 : -1) {}

  [[nodiscard]] Position position() const {
    return vertical ? Position{offset, line} : Position{line, offset};
  }

  /// All ones when heading towards lower offsets. A branch on that would be a coin toss.
  [[nodiscard]] int backwards() const { return direction >> 1; }

  /// The cells of the line that lie ahead, from inside the grid.
  [[nodiscard]] Mask ahead() const {
    return ((whole_line << offset) ^ static_cast<Mask>(backwards())) & ~(Mask{1} << offset);
  }

  /// The offset of the first of `obstacles`, all of which lie ahead.
  [[nodiscard]] int nearest(Mask obstacles) const {
    const int lowest = std::countr_zero(obstacles);
    const int highest = 63 - std::countl_zero(obstacles);
    return lowest + ((highest - lowest) & backwards());
  }

  /// The offset just outside the grid, at the end of the line.
  [[nodiscard]] int exit(Size size) const {
    return (vertical ? size.rows : size.cols) | backwards();
  }

  /// Moves along the line, and returns how far.
  int jump_to(int stop) { return std::abs(stop - std::exchange(offset, stop)); }

  void turn(int sign) {
    vertical = !vertical;
    std::swap(line, offset);
    direction *= sign;
  }
};

Beam stopped_by(Cell cell, int length) {
  if (cell == Cell::wall) return {BeamEnd::wall, length - 1};
  return {cell == Cell::target ? BeamEnd::target : BeamEnd::loop, length};
}

void assign_bit(Mask& mask, int bit, bool value) {
  mask = (mask & ~(Mask{1} << bit)) | (Mask{value} << bit);
}

}  // namespace

void Board::index_obstacles() {
  obstacles_.assign(size().rows + size().cols, 0);
  for_each_position(size(), [this](Position at) {
    if (cells_[at] != Cell::empty) index_obstacle(at);
  });
}

void Board::index_obstacle(Position at) {
  const Cell cell = cells_[at];
  const auto blocks = [&](bool vertical) {
    return cell == Cell::source ? is_vertical(source_.heading) == vertical : cell != Cell::empty;
  };
  assign_bit(obstacles_[at.row], at.col, blocks(false));
  assign_bit(obstacles_[size().rows + at.col], at.row, blocks(true));
}

Beam Board::trace() const {
  Leg leg(source_);
  Mask ahead = size().contains(source_.from) ? leg.ahead() : whole_line;
  int length = 0;
  while (const Mask obstacles = obstacles_[leg.line + (leg.vertical ? size().rows : 0)] & ahead) {
    length += leg.jump_to(leg.nearest(obstacles));
    const Cell cell = cells_[leg.position()];
    const int sign = turns[static_cast<unsigned char>(cell)];
    if (sign == 0) return stopped_by(cell, length);
    leg.turn(sign);
    ahead = leg.ahead();
  }
  length += leg.jump_to(leg.exit(size())) - 1;
  return {leg.position() == target_ ? BeamEnd::target : BeamEnd::edge, length};
}

}  // namespace beamcheck::laser
