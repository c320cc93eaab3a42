// Counts the edits of a best solution without finding one, a whole row of cells at a time.
//
// It searches what `Routes` does, so the count is the same, for the reason given there. It floods
// everywhere that the beam can get with no edit, then everywhere with one, and so on.

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "beamcheck/laser/solver.hpp"
#include "engine/laser/line_masks.hpp"
#include "engine/optics/piece_rules.hpp"

namespace beamcheck::laser {
namespace {

using RowMask = std::uint64_t;

/// By heading, a bit for each cell of a row.
using RowOfBeams = std::array<RowMask, all_headings.size()>;

template <Heading heading>
constexpr RowMask moved(RowMask cells, int steps) {
  if (is_vertical(heading)) return cells;
  return heading == Heading::right ? cells << steps : cells >> steps;
}

/// The cells that beams along a row enter, from those that they enter first.
template <Heading heading>
constexpr RowMask flooded(RowMask entered, RowMask open) {
  for (int steps = 1; steps < max_side; steps *= 2) {
    entered |= moved<heading>(entered & open, steps);
    open &= moved<opposite(heading)>(open, steps);
  }
  return entered;
}

/// Works in the orientation of the board's masks.
template <class Word>
class Flood {
 public:
  Flood(const Board& board, const detail::LineMasks<Word>& masks)
      : board_(board), masks_(masks), rows_(masks.outline.size.row), cols_(masks.outline.size.col) {
    const auto [row, col] = masks.outline.source;
    const int first = col + (masks.outline.backwards != 0 ? -1 : 1);
    const Heading heading = masks.outline.backwards != 0 ? Heading::left : Heading::right;
    if (first >= 0 && first < cols_) this_cost_->add(row, heading, RowMask{1} << first);
  }

  /// For a board that is not solved already.
  std::optional<int> count() {
    for (int edits = 0; this_cost_->busy_rows != 0; ++edits, std::swap(this_cost_, next_cost_)) {
      while (this_cost_->busy_rows != 0) sweep();
      if (this_cost_->reaches_target) return edits;
      if (next_cost_->reaches_target) return edits + 1;
    }
    return std::nullopt;
  }

 private:
  static constexpr int most_rows = detail::line_cells<Word>;

  /// The beams of one cost that are about to enter cells.
  struct Front {
    std::array<RowOfBeams, most_rows> rows{};
    RowMask busy_rows = 0;
    bool reaches_target = false;

    void add(int row, Heading heading, RowMask cells) {
      rows[row][static_cast<int>(heading)] |= cells;
      busy_rows |= RowMask{cells != 0} << row;
    }
  };

  /// The cells of a row, by what they do to a beam.
  struct Terrain {
    RowMask empty;
    RowMask source;
    RowMask slashes;
    RowMask backslashes;
  };

  /// Down the rows and up again, so that each carries its beams to the next.
  void sweep() {
    for (RowMask to_come = ~RowMask{0}; (this_cost_->busy_rows & to_come) != 0;) {
      const int row = std::countr_zero(this_cost_->busy_rows & to_come);
      to_come = ~RowMask{1} << row;
      advance(row);
    }
    for (RowMask to_come = ~RowMask{0}; (this_cost_->busy_rows & to_come) != 0;) {
      const int row = 63 - std::countl_zero(this_cost_->busy_rows & to_come);
      to_come = (RowMask{1} << row) - 1;
      advance(row);
    }
  }

  void advance(int row) {
    const auto [slashes, backslashes] = detail::walled<RowMask>(masks_.lines[row], cols_);
    const RowMask inside = ~RowMask{0} >> (max_side - cols_);
    const Terrain terrain{~(slashes | backslashes) & inside, cell_bit(masks_.outline.source, row),
                          slashes & ~backslashes, backslashes & ~slashes};
    this_cost_->busy_rows &= ~(RowMask{1} << row);
    enter<Heading::up>(row, terrain);
    enter<Heading::down>(row, terrain);
    enter<Heading::left>(row, terrain);
    enter<Heading::right>(row, terrain);
  }

  template <Heading heading>
  void enter(int row, const Terrain& terrain) {
    constexpr Heading by_slash = *deflect(Piece::slash, heading);
    constexpr Heading by_backslash = *deflect(Piece::backslash, heading);
    RowMask& seen = seen_[row][static_cast<int>(heading)];
    RowMask cells = std::exchange(this_cost_->rows[row][static_cast<int>(heading)], 0) & ~seen;
    if (cells == 0) return;
    if (!is_vertical(heading)) cells = flooded<heading>(cells, terrain.empty) & ~seen;
    seen |= cells;

    // A beam that meets the source along its row would only repeat its path, so it stops there.
    const RowMask passable = terrain.empty | (is_vertical(heading) ? terrain.source : 0);
    leave<heading>(*this_cost_, row, cells & passable);
    leave<by_slash>(*this_cost_, row, cells & terrain.slashes);
    leave<by_backslash>(*this_cost_, row, cells & terrain.backslashes);

    const RowMask players = players_among(row, cells & (terrain.slashes | terrain.backslashes));
    leave<heading>(*next_cost_, row, players);
    leave<by_slash>(*next_cost_, row, players | (cells & terrain.empty));
    leave<by_backslash>(*next_cost_, row, players | (cells & terrain.empty));
  }

  template <Heading heading>
  void leave(Front& front, int row, RowMask cells) const {
    const Position target{masks_.outline.target.row, masks_.outline.target.col};
    front.reaches_target |= (cells & cell_bit(neighbour(target, opposite(heading)), row)) != 0;
    const int next = neighbour({row, 0}, heading).row;
    if (next < 0 || next == rows_) return;
    front.add(next, heading, moved<heading>(cells, 1) & ~seen_[next][static_cast<int>(heading)]);
  }

  /// A spot's bit, if it is a cell of this row.
  [[nodiscard]] RowMask cell_bit(auto spot, int row) const {
    return spot.row == row && spot.col >= 0 && spot.col < cols_ ? RowMask{1} << spot.col : 0;
  }

  /// The masks do not tell a fixed mirror from the player's.
  [[nodiscard]] RowMask players_among(int row, RowMask mirrors) const {
    RowMask players = 0;
    for (; mirrors != 0; mirrors &= mirrors - 1) {
      const int col = std::countr_zero(mirrors);
      const Cell cell = board_[detail::oriented({row, col}, masks_.outline.transposed)];
      players |= RowMask{is_players_mirror(cell)} << col;
    }
    return players;
  }

  const Board& board_;
  const detail::LineMasks<Word>& masks_;
  int rows_;
  int cols_;
  std::array<RowOfBeams, most_rows> seen_{};
  std::array<Front, 2> fronts_;
  Front* this_cost_ = &fronts_[0];
  Front* next_cost_ = &fronts_[1];
};

}  // namespace

std::optional<int> edits_to_go(const Board& board) {
  if (board.trace().end == BeamEnd::target) return 0;
  return std::visit([&](const auto& masks) { return Flood(board, masks).count(); },
                    detail::Storage::of(board));
}

}  // namespace beamcheck::laser
