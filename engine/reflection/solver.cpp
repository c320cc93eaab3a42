// Most small puzzles fall to a short run of the exact search. For the rest, belief propagation and
// the search take turns: the odds get better and the budget larger, until a run finds a solution or
// shows that there is none. The run that finds one goes on to do all the counting.
#include "beamcheck/reflection/solver.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "engine/reflection/reference_tracer.hpp"
#include "engine/reflection/search/backtracker.hpp"
#include "engine/reflection/search/beliefs.hpp"

namespace beamcheck::reflection {
namespace search {
namespace {

constexpr std::int64_t first_budget = 10'000;
constexpr int sweeps_between_runs = 10;

/// False if it gave up.
bool search_to_the_end(const Layout& layout, Backtracker& backtracker, Effort& effort) {
  Sketch start(layout);
  if (!start.settle(effort)) return true;
  const std::vector<Odds> prior(layout.cells.size(), prior_odds(layout));
  if (backtracker.run(start, prior, first_budget)) return true;

  Beliefs beliefs(layout, start);
  for (std::int64_t budget = first_budget; !effort.gave_up(); budget += budget / 16) {
    for (int sweep = 0; sweep < sweeps_between_runs; ++sweep) beliefs.sweep(effort);
    if (backtracker.run(start, beliefs.odds(), budget)) return true;
  }
  return false;
}

Board checked_board(const Puzzle& puzzle, const Layout& layout, const Pieces& pieces) {
  Board board = puzzle.blank;
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    if (!layout.cells[cell].is_warp()) board.set(layout.cells[cell].at, pieces[cell]);
  }
  // Unreachable unless the search is wrong, and then nobody should get its board.
  if (reference_trace(board) != puzzle.clues) {
    throw std::logic_error("the solver's board does not give the clues");
  }
  // Unreachable in the same way.
  if (puzzle.icons && IconList::on(board) != *puzzle.icons) {
    throw std::logic_error("the solver's board does not hold the listed icons");
  }
  return board;
}

}  // namespace
}  // namespace search

Solutions solve(const Puzzle& puzzle, const SearchLimits& limits) {
  if (puzzle.blank.side() != puzzle.clues.side()) {
    throw std::invalid_argument("the clues do not fit the board");
  }
  const std::optional<search::Layout> layout = search::Layout::of(puzzle);
  if (!layout) return {};

  search::Effort effort(limits.should_give_up);
  search::Backtracker backtracker(*layout, std::max<std::uint64_t>(limits.solutions, 1), effort);
  const bool ended = search::search_to_the_end(*layout, backtracker, effort);

  const search::Fillings& found = backtracker.found();
  Solutions solutions{
      .first = std::nullopt, .count = std::min(found.count, limits.solutions), .gave_up = !ended};
  if (found.count > 0) solutions.first = search::checked_board(puzzle, *layout, found.example);
  return solutions;
}

}  // namespace beamcheck::reflection
