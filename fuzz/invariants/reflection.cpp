#include "fuzz/invariants/reflection.hpp"

#include <algorithm>

#include "beamcheck/reflection/seed_code.hpp"
#include "beamcheck/reflection/solver.hpp"
#include "engine/reflection/edges.hpp"
#include "engine/reflection/reference_tracer.hpp"
#include "engine/reflection/test_brute_force.hpp"
#include "fuzz/invariants/optics_model.hpp"
#include "fuzz/kit/scenes.hpp"

namespace beamcheck::fuzz {
namespace {

constexpr int most_icons_for_brute_force = 3;

void require_clue(reflection::Edge edge, reflection::Clue clue, reflection::Clue expected,
                  const char* whose) {
  if (clue == expected) return;
  throw Violation(fmt::format("{} clue at {} is {}, but should be {}", whose, name(edge),
                              name(clue), name(expected)));
}

bool holds_any(const Picture& board, std::string_view glyphs) {
  return glyphs_of(board).find_first_of(glyphs) != std::string_view::npos;
}

/// The puzzle with its icon list, and without.
std::array<reflection::Puzzle, 2> puzzles_of(const ReflectionCase& run) {
  const reflection::Board answer = parse_answer(run.answer).value();
  return {reflection::with_icons(answer), reflection::Puzzle::of(answer)};
}

}  // namespace

void check_state(const reflection::Game& game, const ReflectionModel& model) {
  require_equal(glyphs_of(game.board().glyphs()), glyphs_of(model.board()), "the board");
  require(std::ranges::equal(game.locked(), model.locked()), "the right cells are locked");
  require_equal(name(game.phase()), model.phase(), "the phase");
  require_equal(game.over(), model.phase() == "disarmed", "gameOver");
  require_equal(game.strikes(), model.strikes(), "the number of strikes");
}

void check_outcome(const reflection::Outcome& outcome, const ReflectionModel& model,
                   const reflection::Action& action) {
  using enum reflection::Action::Type;
  require(outcome.probe.has_value() == (action.type == probe), "just a probe reports a clue");
  require(outcome.wrong_edges.has_value() == (action.type == submit), "just a submit lists edges");
  if (outcome.probe) {
    require_clue(action.edge, *outcome.probe, fire(model.board(), action.edge), "the probed");
  }
  if (outcome.wrong_edges) {
    require(outcome.wrong_edges->list() == model.wrong_edges(), "a submit lists the wrong edges");
  }
}

void check_play(const ReflectionCase& run) {
  reflection::Game game = start_of(run);
  ReflectionModel model(run);
  check_steps(game, model, run.actions);
}

void check_tracers(const ReflectionCase& run) {
  const reflection::Board board = parse_answer(run.answer).value();
  const reflection::Clues tuned = reflection::trace(board);
  const reflection::Clues reference = reflection::reference_trace(board);
  reflection::for_each_edge(board.side(), [&](reflection::Edge edge) {
    require_clue(edge, reference[edge], fire(run.answer, edge), "the reference tracer's");
    require_clue(edge, tuned[edge], reference[edge], "the tuned tracer's");
  });
  require(tuned == reference, "the tracers agree past the last edge");
}

void check_clues(const ReflectionCase& run) {
  const reflection::Clues clues = reflection::trace(parse_answer(run.answer).value());
  std::set<int> unpaired;
  reflection::for_each_edge(clues.side(), [&](reflection::Edge edge) {
    const int length = clues[edge].length();
    const reflection::Colour colour = clues[edge].colour();
    require(colour != reflection::Colour::yellow || length % 2 == 1, "a yellow length is odd");
    if (colour == reflection::Colour::green && unpaired.erase(length) == 0) unpaired.insert(length);
  });
  require(unpaired.empty(), "green clues pair up");
}

void check_legality(const ReflectionCase& run) {
  check_legality(start_of(run), ReflectionModel(run), run.actions);
}

void check_undo(const ReflectionCase& run) {
  using enum reflection::Action::Type;
  const reflection::Game before = end_of(run);
  for (const reflection::Action& action : before.legal_actions()) {
    const bool places = action.type == tap && before.board()[action.at] == Piece::empty;
    if (!places && action.type != hold) continue;
    reflection::Game game = before;
    require(game.apply(action) && game != before, "a tap or a hold changes the game");
    require(game.apply(action) && game == before, "a second tap or hold undoes the first");
  }
}

void check_seed_code(const ReflectionCase& run) {
  const reflection::Board board = parse_answer(run.answer).value();
  const reflection::Board image = parse_answer(flipped(Flip::left_right, run.answer)).value();
  require(board.mirrored() == image, "a board's mirror image is right");

  const bool must_mirror = holds_any(run.answer, "JF");
  const bool may_mirror = !holds_any(run.answer, "L7");
  for (const bool prefer_mirrored : {false, true}) {
    const auto code = reflection::encode_seed_code(board, prefer_mirrored);
    require_equal(code.has_value(), may_mirror || !must_mirror, "whether there is a seed code");
    if (!code) continue;
    const bool mirrored = must_mirror || (may_mirror && prefer_mirrored);
    require(reflection::decode_seed_code(*code) == (mirrored ? image : board),
            "a seed code spells its board");
  }
}

void check_solver(const ReflectionCase& run) {
  for (const reflection::Puzzle& puzzle : puzzles_of(run)) {
    const std::optional<reflection::Board> found = reflection::solve(puzzle).first;
    require(found.has_value(), "a puzzle that has an answer is solved");
    require(
        !puzzle.icons || std::ranges::is_permutation(found->glyphs().cells(), run.answer.cells()),
        "a solution uses the listed icons");
    reflection::Game game(puzzle);
    ReflectionModel model(run);
    check_steps(game, model, reflection::moves_to_submit(*found));
    require(model.phase() == "disarmed", "a solution disarms the module");
  }
}

void check_count(const ReflectionCase& run) {
  Picture sparse = run.answer;
  int icons = 0;
  for (char& cell : sparse.cells()) {
    if (cell != '.' && cell != '@' && ++icons > most_icons_for_brute_force) cell = '.';
  }
  const reflection::Puzzle puzzle = reflection::with_icons(parse_answer(sparse).value());
  require_equal(reflection::solve(puzzle, {.solutions = UINT64_MAX}).count,
                reflection::count_arrangements(puzzle), "the number of solutions");
}

}  // namespace beamcheck::fuzz
