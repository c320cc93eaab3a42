#include "engine/laser/board.hpp"

#include <cassert>
#include <cstring>
#include <utility>

#include "engine/laser/reference_tracer.hpp"

namespace beamcheck::laser {

std::string_view name(BeamEnd end) {
  constexpr std::array<std::string_view, 4> names{"target", "wall", "edge", "loop"};
  return names[static_cast<int>(end)];
}

Board::Board(Grid<Cell> cells, Ray source, Position target)
    : cells_(std::move(cells)), source_(source), target_(target) {
  if (size().contains(source.from)) cells_[source.from] = Cell::source;
  if (size().contains(target)) cells_[target] = Cell::target;
  index_obstacles();
}

void Board::set(Position at, Cell cell) {
  assert(size().contains(at) && at != source_.from && at != target_);
  assert(cell != Cell::source && cell != Cell::target);
  cells_[at] = cell;
  index_obstacle(at);
}

Picture Board::glyphs() const {
  Picture picture(size(), glyph(Cell::empty));
  std::memcpy(picture.cells().data(), cells_.cells().data(), cells_.cells().size_bytes());
  return picture;
}

Picture Board::draw() const {
  Picture picture = glyphs();
  reference_trace(*this, [&](Position at) {
    picture[at] = cells_[at] == Cell::empty ? beam_glyph : glyph(cells_[at]);
  });
  return picture;
}

}  // namespace beamcheck::laser
