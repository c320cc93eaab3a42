#include "fuzz/invariants/scenes.hpp"

#include "fuzz/invariants/optics_model.hpp"

namespace beamcheck::fuzz {
namespace {

/// Two rows or two columns, with at least one between them.
struct Span {
  int first;
  int last;

  Span(Choices& choices, int lines)
      : first(choices.between(0, lines - 3)), last(choices.between(first + 2, lines - 1)) {}

  int inside(Choices& choices) const { return choices.between(first + 1, last - 1); }
  [[nodiscard]] int distance() const { return last - first; }
};

/// In any of its eight orientations.
Scene oriented(Choices& choices, Scene scene) {
  for (const Flip flip : {Flip::left_right, Flip::diagonal, Flip::left_right}) {
    if (!choices.one_in(2)) continue;
    scene.start = flipped(flip, scene.pieces.size(), scene.start);
    scene.pieces = flipped(flip, scene.pieces);
  }
  return scene;
}

/// A beam that starts between two of a piece in one row, and has yet to be given its length.
Scene between_two(Choices& choices, Size size, Span cols, char glyph) {
  const int row = choices.below(size.rows);
  Picture pieces(size, '.');
  pieces[{row, cols.first}] = pieces[{row, cols.last}] = glyph;
  return {pieces, {{row, cols.inside(choices)}, Heading::right}};
}

}  // namespace

Scene mirror_ring(Choices& choices, Size size) {
  const Span rows(choices, size.rows);
  const Span cols(choices, size.cols);
  Picture pieces(size, '.');
  pieces[{rows.first, cols.first}] = pieces[{rows.last, cols.last}] = '/';
  pieces[{rows.first, cols.last}] = pieces[{rows.last, cols.first}] = '\\';
  const Ray start{{rows.first, cols.inside(choices)}, Heading::right};
  return oriented(choices, {pieces, start, 2 * (rows.distance() + cols.distance())});
}

Scene warps_in_line(Choices& choices, Size size) {
  const Span cols(choices, size.cols);
  Scene scene = between_two(choices, size, cols, '@');
  scene.length = cols.distance() + 1;
  return oriented(choices, scene);
}

Scene facing_mirrors(Choices& choices, Size size) {
  const Span cols(choices, size.cols);
  Scene scene = between_two(choices, size, cols, '|');
  scene.length = 2 * cols.distance();
  return oriented(choices, scene);
}

Scene serpentine(Choices& choices, Size size) {
  Picture pieces(size, '.');
  for (int row = 0; row < size.rows; ++row) {
    const bool rightwards = row % 2 == 0;
    const Position end{row, rightwards ? size.cols - 1 : 0};
    if (row + 1 == size.rows) {
      pieces[end] = '#';
    } else {
      pieces[end] = rightwards ? '\\' : '/';
      pieces[{row + 1, end.col}] = rightwards ? '/' : '\\';
    }
  }
  return oriented(choices, {pieces, {{0, -1}, Heading::right}, 2 * size.cells() - 1});
}

}  // namespace beamcheck::fuzz
