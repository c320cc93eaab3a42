#pragma once

// The tuned tracer of one board, which jumps from obstacle to obstacle over its masks. A branch on
// where a beam goes would be a coin toss, so there are as few of them as can be.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "beamcheck/laser/beam.hpp"
#include "engine/laser/line_masks.hpp"

namespace beamcheck::laser::detail {

/// A table index for a beam's offset along a line, from -1 to its length, and its direction.
constexpr int course(int offset, int backwards) { return 2 * (offset + 1) + backwards; }

/// By course, the cells that lie ahead.
inline constexpr auto cells_ahead = [] {
  std::array<std::uint64_t, course(max_side + 1, 0)> masks{};
  for (int offset = -1; offset <= max_side; ++offset) {
    for (int cell = 0; cell < max_side; ++cell) {
      if (cell != offset) masks[course(offset, cell < offset)] |= std::uint64_t{1} << cell;
    }
  }
  return masks;
}();

/// The offset of the next obstacle on a course, or that just outside the masks.
template <class Word>
constexpr int find_stop(Word obstacles, int course) {
  const std::uint64_t ahead = obstacles & cells_ahead[course];
  // The compiler branches on an empty mask unless it can see a bit that is always set.
  constexpr std::uint64_t last = std::uint64_t{1} << std::min(line_cells<Word>, 63);
  const int after = std::countr_zero(ahead | last) + (line_cells<Word> == 64 && ahead == 0);
  const int before = 63 - std::countl_zero(ahead | 1) - (ahead == 0);
  return after ^ ((after ^ before) & -(course & 1));
}

/// For a byte it is faster to look that up.
inline constexpr auto stops_in_byte = [] {
  std::array<std::array<std::int8_t, 256>, course(line_cells<std::uint8_t> + 1, 0)> stops{};
  for (int course = 0; course < std::ssize(stops); ++course) {
    for (int byte = 0; byte < 256; ++byte) {
      stops[course][byte] =
          static_cast<std::int8_t>(find_stop(static_cast<std::uint8_t>(byte), course));
    }
  }
  return stops;
}();

/// How a beam ends, and what to add to its length, which so far counts the spot where it stopped.
/// The index has a bit for each of these: at the target, at the source, and outside the grid.
inline constexpr std::array<Beam, 6> endings{{{BeamEnd::wall, -1},
                                              {BeamEnd::target, 0},
                                              {BeamEnd::loop, 0},
                                              {},
                                              {BeamEnd::edge, -1},
                                              {BeamEnd::target, -1}}};

/// A beam on its way. It jumps along a row first, and then along a column and a row by turns.
template <class Word>
class Flight {
 public:
  Flight() = default;

  explicit Flight(const LineMasks<Word>& masks)
      : masks_(&masks),
        at_{masks.outline.source.row, masks.outline.source.col},
        backwards_(masks.outline.backwards & 1) {}

  [[nodiscard]] Position position() const { return at_; }

  // Of a beam that has left the grid, these are the wrong lines, but safe to read.
  [[nodiscard]] const Line<Word>& row() const { return masks_->lines[within(at_.row)]; }
  [[nodiscard]] const Line<Word>& column() const {
    return masks_->lines[first_column(masks_->lines) + within(at_.col)];
  }

  // These return whether the beam met a mirror, and so goes on.
  bool jump_along_row() { return jump(row(), at_.col, true); }
  bool jump_along_column(bool moves = true) { return jump(column(), at_.row, moves); }

  /// How the beam ended. Call it only once the beam has stopped.
  [[nodiscard]] Beam finish() const {
    const auto& outline = masks_->outline;
    const auto is_at = [&](auto spot) {
      return ((at_.row ^ spot.row) | (at_.col ^ spot.col)) == 0;
    };
    const bool outside = (at_.row | at_.col | (outline.size.row - 1 - at_.row) |
                          (outline.size.col - 1 - at_.col)) < 0;
    const Beam ending = endings[is_at(outline.target) + 2 * is_at(outline.source) + 4 * outside];
    return {ending.end, length_ + ending.length};
  }

 private:
  [[nodiscard]] unsigned within(unsigned line) const {
    if constexpr (!LineMasks<Word>::is_large) return line % line_cells<Word>;
    return std::min<unsigned>(line, first_column(masks_->lines) - 1);
  }

  static int stop_on(Word obstacles, int course) {
    if constexpr (sizeof(Word) == 1) return stops_in_byte[course][obstacles];
    return find_stop(obstacles, course);
  }

  /// A stop outside the masks gives the bit of another cell, unless they are narrower than the
  /// word.
  static int bit_at(std::uint64_t mask, int stop) {
    const bool is_inside = line_cells<Word> < 64 || static_cast<unsigned>(stop) < 64;
    return static_cast<int>(mask >> (stop & 63)) & static_cast<int>(is_inside);
  }

  bool jump(Line<Word> line, int& offset, bool moves) {
    const int stop = stop_on(line.slashes | line.backslashes, course(offset, backwards_));
    const int step = (stop - offset) & -static_cast<int>(moves);
    offset += step;
    length_ += std::abs(step);
    // `\` keeps the direction along the line (right becomes down), and `/` reverses it.
    backwards_ ^= bit_at(line.slashes, stop);
    return (bit_at(line.slashes ^ line.backslashes, stop) & static_cast<int>(moves)) != 0;
  }

  const LineMasks<Word>* masks_ = nullptr;
  Position at_;
  int backwards_ = 0;
  int length_ = 0;
};

/// Each jump on a large board would wait for memory in turn. Asking for all of it makes one wait.
[[gnu::always_inline]] inline void prefetch(const std::vector<Line<std::uint64_t>>& lines) {
#pragma GCC unroll 32
  for (std::size_t line = 0; line < 2 * max_side; line += 64 / sizeof(lines[0])) {
    if (line >= lines.size()) break;
    __builtin_prefetch(&lines[line]);
  }
}

template <class Word>
[[gnu::always_inline]] inline Beam trace(const LineMasks<Word>& masks) {
  if constexpr (LineMasks<Word>::is_large) prefetch(masks.lines);
  Flight flight(masks);
  // Most beams end within two jumps, so a branch after every second one is well predicted.
  while (flight.jump_along_column(flight.jump_along_row())) {
  }
  return flight.finish();
}

/// Calls `light` with the index of each empty cell that the beam crosses, in rows `stride` apart.
template <class Word, class Light>
void for_each_lit(const LineMasks<Word>& masks, int stride, Light light) {
  // By how much the index grows with the masks' row, and with their column.
  const Position steps = oriented({stride, 1}, masks.outline.transposed);
  const auto index_of = [&](Position at) { return at.row * steps.row + at.col * steps.col; };
  Flight flight(masks);
  const Position source = flight.position();
  for (bool along_row = true, goes_on = true; goes_on; along_row = !along_row) {
    const Position from = flight.position();
    goes_on = along_row ? flight.jump_along_row() : flight.jump_along_column();
    auto [at, last] = std::pair<Position, Position>(std::minmax({from, flight.position()}));
    for (int& offset = along_row ? at.col : at.row; ++offset, at != last;) {
      if (at != source) light(index_of(at));
    }
  }
}

}  // namespace beamcheck::laser::detail
