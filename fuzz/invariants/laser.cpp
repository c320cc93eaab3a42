#include "fuzz/invariants/laser.hpp"

#include <algorithm>

#include "beamcheck/laser/packed_boards.hpp"
#include "beamcheck/laser/solver.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/reference_tracer.hpp"
#include "engine/laser/test_brute_force.hpp"
#include "fuzz/invariants/optics_model.hpp"

namespace beamcheck::fuzz {
namespace {

constexpr int most_cells_for_brute_force = 7;

void require_beam(laser::Beam beam, laser::Beam expected, const char* whose) {
  if (beam == expected) return;
  throw Violation(fmt::format("{} beam ends as {} after {}, but should end as {} after {}", whose,
                              name(beam.end), beam.length, name(expected.end), expected.length));
}

laser::Action inverse_of(const laser::Action& edit, laser::Cell before) {
  using laser::Action;
  if (edit.type == Action::Type::place) return Action::remove(edit.at);
  if (edit.type == Action::Type::rotate) return edit;
  return Action::place(edit.at, static_cast<laser::Mirror>(before));
}

/// Gives `check` the board and the model's beam, at the start and after each legal action.
void check_each_beam(const LaserCase& run, void (*check)(const laser::Board&, laser::Beam)) {
  laser::Game game = start_of(run);
  LaserModel model(run);
  check(game.board(), model.beam());
  for (const laser::Action& action : run.actions) {
    if (!model.refusal(action).empty()) continue;
    require(game.apply(action).has_value(), "the game accepts what the model does");
    model.apply(action);
    check(game.board(), model.beam());
  }
}

}  // namespace

void check_state(const laser::Game& game, const LaserModel& model) {
  require_equal(game.level(), model.level(), "the level");
  require_equal(glyphs_of(game.board().draw()), glyphs_of(model.drawing()), "the board");
  require_beam(game.beam(), model.beam(), "the game's");
  require_equal(name(game.phase()), model.phase(), "the phase");
  require_equal(game.over(), model.phase() == "finished", "gameOver");
  require_equal(game.edits(), model.edits(), "the number of edits");
  require_equal(game.score(), model.score(), "the score");
}

void check_outcome(laser::Beam beam, const LaserModel& model, const laser::Action& /*action*/) {
  require_beam(beam, model.beam(), "the reported");
}

void check_tracers(const laser::Board& board, laser::Beam expected) {
  require_beam(laser::reference_trace(board), expected, "the reference tracer's");
  require_beam(board.trace(), expected, "the tuned tracer's");
}

void check_packed_tracer(const laser::Board& board, laser::Beam expected) {
  laser::Beam beam;
  std::vector<std::uint8_t> lit(board.size().cells());
  laser::PackedBoards({&board, 1}).trace({&beam, 1}, lit);
  require_beam(beam, expected, "the packed tracer's");
  const Picture drawing = board.draw();
  require(std::ranges::equal(lit, drawing.cells(), {}, {}, [](char glyph) { return glyph == '*'; }),
          "the packed tracer lights the cells that are drawn");
}

void check_play(const LaserCase& run) {
  laser::Game game = start_of(run);
  LaserModel model(run);
  check_steps(game, model, run.actions);
}

void check_tracers(const LaserCase& run) { check_each_beam(run, check_tracers); }
void check_packed_tracer(const LaserCase& run) { check_each_beam(run, check_packed_tracer); }

void check_legality(const LaserCase& run) {
  check_legality(start_of(run), LaserModel(run), run.actions);
}

void check_undo(const LaserCase& run) {
  const laser::Game before = end_of(run);
  if (before.phase() != laser::Phase::playing) return;
  for (const laser::Action& edit : before.legal_actions()) {
    laser::Game game = before;
    require(game.apply(edit) && game.board() != before.board(), "a legal edit changes the board");
    if (game.phase() == laser::Phase::solved) continue;
    const auto beam = game.apply(inverse_of(edit, before.board()[edit.at]));
    require(beam == before.beam() && game.board() == before.board(),
            "undoing an edit restores the board");
    require_equal(game.edits(), before.edits() + 2, "the number of edits after an undo");
  }
}

void check_solver(const LaserCase& run) {
  laser::Game game = start_of(run);
  LaserModel model(run);
  check_steps(game, model, run.actions);

  laser::Board board = game.board();
  const std::optional<std::vector<laser::Action>> edits = laser::solve(board);
  int to_go = edits ? static_cast<int>(edits->size()) : laser::unsolvable;
  if (std::ranges::count_if(board.cells().cells(), laser::is_editable) <=
      most_cells_for_brute_force) {
    require_equal(to_go, laser::brute_force(board), "the solver's number of edits");
  }
  require_equal(laser::edits_to_go(board).value_or(laser::unsolvable), to_go, "the edits to go");
  if (!edits) return;
  for (const laser::Action& edit : *edits) {
    check_step(game, model, edit);
    require_equal(laser::edits_to_go(game.board()).value_or(laser::unsolvable), --to_go,
                  "the number of edits to go");
  }
  require(model.phase() != "playing", "the solver's edits solve the level");
}

}  // namespace beamcheck::fuzz
