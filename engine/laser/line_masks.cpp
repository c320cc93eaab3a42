#include "beamcheck/laser/detail/line_masks.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/jumps.hpp"

namespace beamcheck::laser::detail {

/// A beam on its way along one row or column. Nothing here branches on the board.
class LineMasks::Flight {
 public:
  Flight() = default;

  explicit Flight(const LineMasks& board)
      : board_(&board),
        vertical_(choice(is_vertical(board.source_.heading))),
        backwards_(is_backwards(board.source_.heading)),
        line_(choose(vertical_, board.source_.from.col, board.source_.from.row)),
        offset_(choose(vertical_, board.source_.from.row, board.source_.from.col)),
        ahead_(cells_ahead(offset_ & 63) | static_cast<Mask>(choice((offset_ & 63) != offset_))) {}

  /// Asks for what the next jump will read. A beam that has left is on no line.
  void prefetch() const { __builtin_prefetch(&board_->lines_[line_index() & ~has_left_]); }

  /// Jumps to the next obstacle or out of the grid, and turns. Returns whether the beam goes on.
  bool advance() {
    const Obstacles obstacles = board_->lines_[line_index()];
    const Mask in_the_way = obstacles.all() & ahead_;
    const int next = nearest(in_the_way, backwards_);
    const bool goes_on = has_bit(obstacles.mirrors() & ahead_, next);
    const int exit = choose(vertical_, board_->size_.rows, board_->size_.cols) | backwards_;
    has_left_ = choice(in_the_way == 0);
    const int stop = choose(has_left_, exit, next);
    length_ += std::abs(stop - offset_);
    // `\` keeps the direction along the line (right becomes down), and `/` reverses it.
    backwards_ ^= choice(has_bit(obstacles.slashes, next));
    vertical_ = ~vertical_;
    offset_ = std::exchange(line_, stop);
    ahead_ = cells_ahead(offset_);
    return goes_on;
  }

  [[nodiscard]] Position position() const {
    return {choose(vertical_, offset_, line_), choose(vertical_, line_, offset_)};
  }

  [[nodiscard]] Beam finish() const {
    const auto is_at = [here = position()](Position at) {
      return choice(((here.row ^ at.row) | (here.col ^ at.col)) == 0);
    };
    return ending(has_left_, is_at(board_->target_), is_at(board_->source_.from), length_);
  }

 private:
  [[nodiscard]] int line_index() const { return line_ + (vertical_ & board_->size_.rows); }

  [[nodiscard]] Mask cells_ahead(int offset) const {
    return ((~Mask{0} << offset) ^ static_cast<Mask>(backwards_)) & ~(Mask{1} << offset);
  }

  const LineMasks* board_ = nullptr;
  Choice vertical_ = 0;
  Choice backwards_ = 0;  // Towards lower offsets.
  int line_ = 0;          // Which row or column.
  int offset_ = 0;        // How far along it.
  Mask ahead_ = 0;
  int length_ = 0;
  Choice has_left_ = 0;
};

LineMasks::LineMasks(const Grid<Cell>& cells, Ray source, Position target)
    : size_(cells.size()), source_(source), target_(target), lines_(size_.rows + size_.cols) {
  for_each_position(size_, [&](Position at) {
    if (cells[at] != Cell::empty) set(at, cells[at]);
  });
  if (!size_.contains(source.from)) return;
  const auto [row, col] = source.from;
  if (is_vertical(source.heading)) {
    put(lines_[size_.rows + col], row, Cell::wall);
  } else {
    put(lines_[row], col, Cell::wall);
  }
}

void LineMasks::set(Position at, Cell cell) {
  put(lines_[at.row], at.col, cell);
  put(lines_[size_.rows + at.col], at.row, cell);
}

Beam LineMasks::trace() const {
  Flight flight(*this);
  while (flight.advance()) {
  }
  return flight.finish();
}

// Beams take their jumps in rounds, so that one's wait for memory is spent on the others, and the
// end of one costs no mispredicted branch.
void LineMasks::trace(std::span<const Job> jobs) {
  std::array<Flight, most_jobs> flights;
  std::array<Flight*, most_jobs> flying{};
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    flights[i] = Flight(*jobs[i].board);
    flights[i].prefetch();
    flying[i] = &flights[i];
  }
  for (std::size_t still = jobs.size(); still > 0;) {
    for (Flight* const flight : std::span(flying).first(std::exchange(still, 0))) {
      flying[still] = flight;
      still += static_cast<std::size_t>(flight->advance());
      flight->prefetch();
    }
  }
  for (std::size_t i = 0; i < jobs.size(); ++i) *jobs[i].beam = flights[i].finish();
}

void LineMasks::mark(Picture& picture) const {
  Flight flight(*this);
  for (bool goes_on = true; goes_on;) {
    const Position from = flight.position();
    goes_on = flight.advance();
    const auto [first, last] = std::minmax({from, flight.position()});
    const Heading heading = first.row == last.row ? Heading::right : Heading::down;
    for (auto at = neighbour(first, heading); at != last; at = neighbour(at, heading)) {
      picture[at] = beam_glyph;
    }
  }
}

}  // namespace beamcheck::laser::detail
