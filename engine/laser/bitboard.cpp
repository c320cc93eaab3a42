#include "beamcheck/laser/detail/bitboard.hpp"

#include <cstdlib>

#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/jumps.hpp"
#include "engine/optics/border.hpp"

namespace beamcheck::laser::detail {
namespace {

constexpr std::int8_t square_of(Position at) {
  return static_cast<std::int8_t>(at.row * Bitboard::side + at.col);
}

/// By heading and square, the squares that lie ahead.
constexpr auto rays = [] {
  constexpr Size whole{Bitboard::side, Bitboard::side};
  std::array<std::array<Mask, whole.cells()>, 4> table{};
  for (const Heading heading : all_headings) {
    for_each_position(whole, [&](Position from) {
      for (auto at = neighbour(from, heading); whole.contains(at); at = neighbour(at, heading)) {
        table[static_cast<int>(heading)][square_of(from)] |= Mask{1} << square_of(at);
      }
    });
  }
  return table;
}();

// With headings counted clockwise from up, each mirror is an exclusive or.
constexpr int turned(int heading, bool by_slash) {
  return heading ^ 3 ^ 2 * static_cast<int>(by_slash);
}

}  // namespace

Bitboard::Bitboard(const Grid<Cell>& cells, Ray source, Position target) {
  const Size size = cells.size();
  for_each_position(size, [&](Position at) {
    set(at, cells[at]);
    grid_ |= Mask{1} << square_of(at);
  });
  const bool inside = size.contains(source.from);
  heading_ = static_cast<std::int8_t>(source.heading);
  first_ = square_of(inside ? source.from : neighbour(source.from, source.heading));
  first_length_ = inside ? 0 : 1;
  first_ray_ = rays[heading_][first_];
  (inside ? source_ : first_ray_) |= Mask{1} << first_;
  if (const auto facing = inward(size, target)) {
    const int line = is_vertical(*facing) ? target.col : target.row;
    target_exit_ = static_cast<std::int8_t>(side * static_cast<int>(opposite(*facing)) + line);
  } else {
    target_square_ = square_of(target);
  }
  beyond_ = {-1, static_cast<std::int8_t>(size.cols), static_cast<std::int8_t>(size.rows), -1};
}

void Bitboard::set(Position at, Cell cell) { put(obstacles_, square_of(at), cell); }

template <class Visit>
Beam Bitboard::follow(Visit visit) const {
  int heading = heading_;
  int square = first_;
  int length = first_length_;
  Mask ray = first_ray_;
  // The loop has one way out, so a trace costs one mispredicted branch.
  for (Mask source = source_;; source ^= source_) {
    const Mask ahead = (obstacles_.all() | source) & ray;
    const int next = nearest(ahead, is_backwards(static_cast<Heading>(heading)));
    const Choice vertical = heading % 2 - 1;
    const int distance = std::abs(next - square) >> (vertical & 3);
    visit(ahead == 0 ? ray : ray & ~rays[heading][next]);
    if (!has_bit(obstacles_.mirrors() & ray, next)) {
      const Choice leaves = choice(ahead == 0);
      const int line = square >> (~vertical & 3) & (side - 1);
      const int offset = square >> (vertical & 3) & (side - 1);
      const Choice at_target = choose(leaves, choice(side * heading + line == target_exit_),
                                      choice(next == target_square_));
      length += choose(leaves, std::abs(beyond_[heading] - offset), distance);
      return ending(leaves, at_target, choice(has_bit(source_, next)), length);
    }
    length += distance;
    square = next;
    heading = turned(heading, has_bit(obstacles_.slashes, next));
    ray = rays[heading][square];
  }
}

Beam Bitboard::trace() const {
  return follow([](Mask /*crossed*/) {});
}

void Bitboard::mark(Picture& picture) const {
  Mask lit = 0;
  follow([&](Mask crossed) { lit |= crossed; });
  char* const cells = picture.cells().data();
  const int missing_cols = side - picture.size().cols;
  for (lit &= grid_ & ~obstacles_.all(); lit != 0; lit &= lit - 1) {
    const int square = std::countr_zero(lit);
    cells[square - square / side * missing_cols] = beam_glyph;
  }
}

}  // namespace beamcheck::laser::detail
