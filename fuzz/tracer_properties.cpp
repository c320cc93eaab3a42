#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "engine/laser/reference_tracer.hpp"
#include "fuzz/generators.hpp"

namespace beamcheck::fuzz {
namespace {

using namespace laser;

RC_GTEST_PROP(Tracer, TheTunedOneEqualsTheReferenceThroughEdits, ()) {
  Board board = *rc::gen::oneOf(boards(6), boards(max_side));
  for (int edits = *between(0, 8);; --edits) {
    std::vector<Position> lit;
    const Beam reference = reference_trace(board, [&](Position at) {
      if (board[at] != Cell::source && board[at] != Cell::target) lit.push_back(at);
    });
    RC_ASSERT(board.trace() == reference);
    if (edits == 0 || lit.empty()) return;
    const Position at = *rc::gen::elementOf(lit);
    board.set(at, *rc::gen::element(Cell::empty, Cell::slash, Cell::backslash));
  }
}

// Loops are too rare to leave to chance, so this one is built: four mirrors and a source between.
RC_GTEST_PROP(Tracer, ARectangleOfMirrorsIsALoopOfItsPerimeter, ()) {
  const Size size{std::max(3, *sides(max_side)), std::max(3, *sides(max_side))};
  const int top = *between(0, size.rows - 3);
  const int bottom = *between(top + 2, size.rows - 1);
  const int left = *between(0, size.cols - 3);
  const int right = *between(left + 2, size.cols - 1);
  std::vector<std::string> rows(size.rows, std::string(size.cols, '.'));
  for (const auto& [row, col] : {Position{top, left}, Position{bottom, right}}) {
    rows[row][col] = *rc::gen::element('/', '{');
  }
  for (const auto& [row, col] : {Position{top, right}, Position{bottom, left}}) {
    rows[row][col] = *rc::gen::element('\\', '}');
  }
  const Heading heading = any_heading();
  const Position from =
      is_vertical(heading)
          ? Position{*between(top + 1, bottom - 1), *rc::gen::element(left, right)}
          : Position{*rc::gen::element(top, bottom), *between(left + 1, right - 1)};
  const Board board = board_of(rows, {from, heading}, Position{-1, 0});

  const Beam loop{BeamEnd::loop, 2 * (bottom - top) + 2 * (right - left)};
  RC_ASSERT(reference_trace(board) == loop);
  RC_ASSERT(board.trace() == loop);
}

}  // namespace
}  // namespace beamcheck::fuzz
