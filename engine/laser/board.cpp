#include "beamcheck/laser/board.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace beamcheck::laser {

using detail::Bitboard;
using detail::LineMasks;

std::string_view name(BeamEnd end) {
  constexpr std::array<std::string_view, 4> names{"target", "wall", "edge", "loop"};
  return names[static_cast<int>(end)];
}

Board::Board(Grid<Cell> cells, Ray source, Position target)
    : cells_(std::move(cells)), source_(source), target_(target) {
  if (size().contains(source.from)) cells_[source.from] = Cell::source;
  if (size().contains(target)) cells_[target] = Cell::target;
  if (std::max(size().rows, size().cols) <= Bitboard::side) {
    tracer_.emplace<Bitboard>(cells_, source, target);
  } else {
    tracer_.emplace<LineMasks>(cells_, source, target);
  }
}

void Board::set(Position at, Cell cell) {
  assert(size().contains(at) && at != source_.from && at != target_);
  assert(cell != Cell::source && cell != Cell::target);
  cells_[at] = cell;
  std::visit([&](auto& tracer) { tracer.set(at, cell); }, tracer_);
}

Beam Board::trace() const {
  return std::visit([](const auto& tracer) { return tracer.trace(); }, tracer_);
}

Picture Board::glyphs() const {
  Picture picture(size(), glyph(Cell::empty));
  std::memcpy(picture.cells().data(), cells_.cells().data(), cells_.cells().size_bytes());
  return picture;
}

Picture Board::draw() const {
  Picture picture = glyphs();
  std::visit([&](const auto& tracer) { tracer.mark(picture); }, tracer_);
  if (size().contains(source_.from)) picture[source_.from] = glyph(Cell::source);
  return picture;
}

void trace(std::span<const Board> boards, std::span<Beam> beams) {
  if (boards.size() != beams.size()) throw std::invalid_argument("each board needs its own beam");
  std::array<LineMasks::Job, LineMasks::most_jobs> jobs{};
  std::size_t waiting = 0;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    if (const auto* large = std::get_if<LineMasks>(&boards[i].tracer_)) {
      jobs[waiting++] = {large, &beams[i]};
    } else {
      beams[i] = boards[i].trace();
    }
    if (waiting == jobs.size() || i + 1 == boards.size()) {
      LineMasks::trace(std::span(jobs).first(std::exchange(waiting, 0)));
    }
  }
}

}  // namespace beamcheck::laser
