// Runs the exact search again and again, on a growing budget, until one run gets to the end.
#include "engine/reflection/solver.hpp"

#include <stdexcept>

#include "engine/reflection/reference_tracer.hpp"
#include "engine/reflection/search/backtracker.hpp"

namespace beamcheck::reflection {
namespace search {
namespace {

constexpr std::int64_t first_budget = 10'000;

/// False if it gave up.
bool search_to_the_end(const Layout& layout, Backtracker& backtracker, Effort& effort) {
  Sketch start(layout);
  if (!start.settle(effort)) return true;
  const std::vector<Odds> prior(layout.cells.size(), prior_odds(layout));
  for (std::int64_t budget = first_budget; !effort.gave_up(); budget += budget / 2) {
    if (backtracker.run(start, prior, budget)) return true;
  }
  return false;
}

Board checked_board(const Puzzle& puzzle, const Layout& layout, const Pieces& pieces) {
  Board board = puzzle.blank;
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    if (!layout.cells[cell].is_warp()) board.set(layout.cells[cell].at, pieces[cell]);
  }
  if (reference_trace(board) != puzzle.clues) {
    throw std::logic_error("the solver's board does not give the clues");
  }
  if (puzzle.icons && IconList::on(board) != *puzzle.icons) {
    throw std::logic_error("the solver's board does not hold the listed icons");
  }
  return board;
}

}  // namespace
}  // namespace search

Solutions solve(const Puzzle& puzzle, const SearchLimits& limits) {
  const std::optional<search::Layout> layout = search::Layout::of(puzzle);
  if (!layout || limits.solutions == 0) return {};

  search::Effort effort(limits.should_give_up);
  search::Backtracker backtracker(*layout, limits.solutions, effort);
  const bool ended = search::search_to_the_end(*layout, backtracker, effort);

  const search::Fillings& found = backtracker.found();
  Solutions solutions{.first = std::nullopt, .count = found.count, .gave_up = !ended};
  if (found.count > 0) solutions.first = search::checked_board(puzzle, *layout, found.example);
  return solutions;
}

}  // namespace beamcheck::reflection
