#include "beamcheck/laser/board.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include "engine/laser/flight.hpp"

namespace beamcheck::laser {
namespace {

template <class Number>
void describe_outline(detail::Outline<Number>& outline, const Board& board) {
  const Heading heading = board.source().heading;
  outline.backwards = heading == Heading::up || heading == Heading::left ? -1 : 0;
  outline.transposed = is_vertical(heading) ? -1 : 0;
  const auto spot = [&](Position on_board) {
    const auto [row, col] = detail::oriented(on_board, outline.transposed);
    return detail::Spot<Number>{static_cast<Number>(row), static_cast<Number>(col)};
  };
  outline.size = spot({board.size().rows, board.size().cols});
  outline.source = spot(board.source().from);
  outline.target = spot(board.target());
}

template <class Word>
void make_masks(detail::LineMasks<Word>& masks, const Board& board) {
  describe_outline(masks.outline, board);
  const auto [rows, cols] = masks.outline.size;
  if constexpr (detail::LineMasks<Word>::is_large) masks.lines.resize(2 * std::max(rows, cols));
  const auto columns = masks.lines.begin() + detail::first_column(masks.lines);
  std::fill_n(masks.lines.begin(), rows, detail::walled<Word, Word>({}, cols));
  std::fill_n(columns, cols, detail::walled<Word, Word>({}, rows));
  for_each_position(board.size(), [&](Position at) {
    if (board[at] != Cell::empty) detail::set(masks, at, board[at]);
  });
  if (board.size().contains(board.source().from)) {
    detail::put(masks.lines[masks.outline.source.row], masks.outline.source.col, Cell::wall);
  }
}

}  // namespace

std::string_view name(BeamEnd end) {
  constexpr std::array<std::string_view, 4> names{"target", "wall", "edge", "loop"};
  return names[static_cast<int>(end)];
}

Board::Board(Grid<Cell> cells, Ray source, Position target)
    : cells_(std::move(cells)), source_(source), target_(target) {
  if (size().contains(source.from)) cells_[source.from] = Cell::source;
  if (size().contains(target)) cells_[target] = Cell::target;
  detail::fit(masks_, size());
  std::visit([&](auto& masks) { make_masks(masks, *this); }, masks_);
}

void Board::set(Position at, Cell cell) {
  assert(size().contains(at) && at != source_.from && at != target_);
  assert(cell != Cell::source && cell != Cell::target);
  cells_[at] = cell;
  std::visit([&](auto& masks) { detail::set(masks, at, cell); }, masks_);
}

Beam Board::trace() const {
  return std::visit([](const auto& masks) { return detail::trace(masks); }, masks_);
}

Picture Board::glyphs() const {
  Picture picture(size(), glyph(Cell::empty));
  std::memcpy(picture.cells().data(), cells_.cells().data(), cells_.cells().size_bytes());
  return picture;
}

Picture Board::draw() const {
  Picture picture = glyphs();
  const auto light = [cells = picture.cells().data()](int index) { cells[index] = beam_glyph; };
  std::visit([&](const auto& masks) { detail::for_each_lit(masks, size().cols, light); }, masks_);
  return picture;
}

}  // namespace beamcheck::laser
