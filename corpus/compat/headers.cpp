// A program that uses every public name in the headers of beamcheck 0.1. It exits with 0.

#include <beamcheck/game.hpp>
#include <beamcheck/geometry.hpp>
#include <beamcheck/grid.hpp>
#include <beamcheck/laser/beam.hpp>
#include <beamcheck/laser/board.hpp>
#include <beamcheck/laser/cell.hpp>
#include <beamcheck/laser/game.hpp>
#include <beamcheck/laser/generator.hpp>
#include <beamcheck/laser/level.hpp>
#include <beamcheck/laser/solver.hpp>
#include <beamcheck/piece.hpp>
#include <beamcheck/random.hpp>
#include <beamcheck/reflection/board.hpp>
#include <beamcheck/reflection/clues.hpp>
#include <beamcheck/reflection/edgework.hpp>
#include <beamcheck/reflection/game.hpp>
#include <beamcheck/reflection/generator.hpp>
#include <beamcheck/reflection/icons.hpp>
#include <beamcheck/reflection/puzzle.hpp>
#include <beamcheck/reflection/seed_code.hpp>
#include <beamcheck/reflection/solver.hpp>
#include <cstdio>
#include <cstdlib>

#define CHECK(...) ((__VA_ARGS__) ? void() : fail(__LINE__))

namespace {

using namespace beamcheck;

[[noreturn]] void fail(int line) {
  std::fprintf(stderr, "the check on line %d fails\n", line);
  std::exit(1);
}

/// Programs may have stored the numbers of these enumerators.
template <class... Enum>
constexpr bool count_from_0(Enum... values) {
  int next = 0;
  return ((static_cast<int>(values) == next++) && ...);
}

void use_common_names() {
  using R = Refusal;
  using P = Piece;
  static_assert(count_from_0(R::malformed_action, R::game_over, R::not_solved, R::level_solved,
                             R::out_of_bounds, R::fixed_mirror, R::wall, R::target, R::source,
                             R::occupied, R::no_mirror, R::warp, R::locked));
  static_assert(count_from_0(P::empty, P::slash, P::backslash, P::vertical_mirror,
                             P::horizontal_mirror, P::square, P::black_hole, P::lower_left,
                             P::upper_right, P::lower_right, P::upper_left, P::warp));
  static_assert(count_from_0(Heading::up, Heading::right, Heading::down, Heading::left));
  static_assert(Playable<laser::Game> && Playable<reflection::Game>);
  static_assert(max_resumed_count == 1'000'000'000 && all_headings.size() == 4);
  static_assert(is_vertical(opposite(Heading::up)) && name(Heading::left) == "left");
  static_assert(neighbour({.row = 1, .col = 2}, Heading::up) < Position{1, 2});
  static_assert(Size{.rows = 2, .cols = 3}.cells() == 6 && Size{2, 3}.contains({1, 2}));
  CHECK(name(R::no_mirror) == "no_mirror");

  Picture picture({1, 2}, '.');
  for_each_position(picture.size(), [&](Position at) { picture[at] = 'x'; });
  CHECK(row_of(picture, 0) == "xx" && picture.cells().size() == 2 && picture != Grid<char>());

  Random random(0);
  std::array items{7, 7};
  CHECK(random.next() == 0xe220a8397b1dcdaf && random.below(1) == 0 && random.one_in(1));
  random.shuffle(items);
  CHECK(random.pick(items) == 7);
}

void use_laser_reflect() {
  using namespace laser;
  using T = Action::Type;
  static_assert(count_from_0(BeamEnd::target, BeamEnd::wall, BeamEnd::edge, BeamEnd::loop));
  static_assert(count_from_0(Phase::playing, Phase::solved, Phase::finished));
  static_assert(count_from_0(T::place, T::rotate, T::remove, T::next_level));
  static_assert(max_side == 64 && max_levels == 1000 && Mirror{'\\'} == Mirror::backslash);
  std::string glyphs;
  for (const Cell cell : {Cell::empty, Cell::wall, Cell::fixed_slash, Cell::fixed_backslash,
                          Cell::slash, Cell::backslash, Cell::target, Cell::source})
    glyphs += glyph(cell);
  CHECK(glyphs == ".#{}/\\TS");

  const std::array<std::string_view, 2> rows{".T", ".."};
  const Ray source{.from = {1, -1}, .heading = Heading::right};
  Board board = Board::parse(rows, source, std::nullopt).value();
  CHECK(board.size() == Size{2, 2} && board.source() == source && board.target() == Position{0, 1});
  CHECK(board[{0, 1}] == board.cells()[{0, 1}] && name(board.trace().end) == "edge");
  CHECK(row_of(board.draw(), 1) == "**" && row_of(board.glyphs(), 1) == "..");
  const Action place{.type = T::place, .at = {1, 1}, .mirror = Mirror::slash};
  CHECK(solve(board) == std::vector{Action::place({1, 1}, Mirror::slash)});
  CHECK(edits_to_go(board) == 1 && Action::rotate({}) < Action::remove({}));

  const Levels levels{Level{.name = "Bend", .board = board}};
  Game game(levels);
  CHECK(game.apply(Action::next_level()).error() == Refusal::not_solved);
  CHECK(!game.explain(Action::next_level(), Refusal::not_solved).empty());
  const Game::Outcome beam = game.apply(place).value();
  CHECK(beam == game.beam() && beam == Beam{.end = BeamEnd::target, .length = beam.length});
  CHECK(game.level() == 0 && game.level_count() == 1 && game.edits() == 1 && game.score() == 1);
  CHECK(name(game.phase()) == "solved" && !game.over() && game.legal_actions().size() == 1);
  board.set({1, 1}, Cell::slash);
  CHECK(game.board() == board);
  CHECK(Game::resume(levels, Progress{.level = 0,
                                      .edits = 1,
                                      .score = 1,
                                      .phase = Phase::solved,
                                      .glyphs = board.glyphs()}) == game);
  std::array<Beam, 1> beams;
  trace(std::vector{board}, beams);
  Random random(1);
  CHECK(beams[0] == beam && builtin_levels().size() == 5);
  CHECK(edits_to_go(generate(random, {8, 8}, 3).value()) == 3);
}

void use_reflection_puzzles() {
  using namespace reflection;
  static_assert(count_from_0(Side::top, Side::bottom, Side::left, Side::right));
  static_assert(count_from_0(Colour::green, Colour::yellow, Colour::ash));
  static_assert(min_side == 4 && max_side == 12 && max_cells == 144 && module_side == 5);
  static_assert(icon_kinds == 10 && Clue::max_length == 16383 && all_sides.size() == 4);
  static_assert(is_icon(icon_for_digit(0)) && digit_for_icon(Piece::backslash) == 1);
  constexpr Edge edge{.side = Side::top, .index = 0};
  constexpr Clue clue(Colour::ash, 3);
  static_assert(edge.fits(4) && clue.colour() == Colour::ash && clue.length() == 3);
  CHECK(edge_named(name(edge)) == edge && edges_of(4).size() == 16 && name(Side::top) == "top");
  CHECK(Clue::parse(name(clue)) == clue && Clues(5).side() == 5 && Clues()[edge] == Clue());

  Board board = Board::blank(4).value();
  board.set({0, 0}, Piece::slash);
  const std::array<std::string_view, 4> rows{"/...", "....", "....", "...."};
  CHECK(Board::parse(rows) == board && board[{0, 0}] == Piece::slash && board.warps() == Warps());
  CHECK(board.side() == board.size().rows && row_of(board.glyphs(), 0) == rows[0]);
  CHECK(board.mirrored() != board && decode_seed_code(*encode_seed_code(board, false)) == board);
  std::array<Clues, 1> clues;
  trace(std::vector{board}, clues);
  const IconList icons = IconList::on(board);
  CHECK(icons == IconList::parse("/") && icons[Piece::slash] == icons.by_digit[0]);
  CHECK(icons.total() == 1 && icons.glyphs() == "/" && clues[0] == trace(board));
  const Solutions found = solve(Puzzle{.blank = board.cleared(), .clues = clues[0], .icons = icons},
                                SearchLimits{.solutions = 2, .should_give_up = {}});
  CHECK(found.first == board && found.count == 1 && !found.gave_up);

  Random random(1);
  const Edgework edgework{.serial = "AB3DE7",
                          .d_holders = 0,
                          .aa_holders = 0,
                          .lit = {},
                          .unlit = {},
                          .port_plates = {}};
  CHECK(checked(edgework) == edgework && checked(random_edgework(random)) && !parse_edgework("?"));
  const Recipe recipe{.side = 5, .edgework = edgework, .icon_count = {}, .unique = false};
  const Generated made = generate(random, recipe).value();
  CHECK(IconList::on(made.answer) == icons_for(edgework));
  CHECK(mirrors_seed_code(*made.edgework) == mirrors_seed_code(edgework));
}

void use_reflection_games() {
  using namespace reflection;
  using T = Action::Type;
  static_assert(count_from_0(T::tap, T::hold, T::probe, T::submit, T::reset));
  static_assert(count_from_0(Phase::playing, Phase::disarmed));
  static_assert(Action::tap({}, 1) == Action{.type = T::tap, .at = {}, .digit = 1, .edge = {}});
  Board answer = Board::blank(4).value();
  answer.set({0, 0}, Piece::slash);
  const Puzzle puzzle = Puzzle::of(answer);
  Game game(puzzle);
  const Outcome probed = game.apply(Action::probe({})).value();
  const EdgeSet wrong = game.apply(Action::submit())->wrong_edges.value();
  CHECK(probed.probe && wrong == game.wrong_edges() && wrong.contains(wrong.list()[0]));
  EdgeSet one;
  one.insert({});
  CHECK(one.size() == 1 && game.strikes() == 1 && game.clues() == puzzle.clues);
  CHECK(game.apply(Action::reset()) && !game.legal_actions().empty());
  CHECK(!game.explain(Action::hold({9, 9}), Refusal::out_of_bounds).empty());
  CHECK(!game.is_locked({0, 0}) && Game::resume(puzzle, Progress{.board = game.board(),
                                                                 .locked = game.locked(),
                                                                 .strikes = 1,
                                                                 .phase = game.phase()}) == game);
  for (const Action& action : moves_to_submit(answer)) CHECK(game.apply(action));
  CHECK(game.over() && name(game.phase()) == "disarmed");
}

}  // namespace

int main() {
  use_common_names();
  use_laser_reflect();
  use_reflection_puzzles();
  use_reflection_games();
}
