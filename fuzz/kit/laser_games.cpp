#include <functional>

#include "beamcheck/laser/solver.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/edits.hpp"
#include "engine/laser/random_action.hpp"
#include "engine/laser/reference_tracer.hpp"
#include "fuzz/kit/draw.hpp"
#include "fuzz/kit/player.hpp"

namespace beamcheck::fuzz {
namespace laser_games {
namespace {

using laser::Action;
using laser::Mirror;
using LaserPlayer = Player<laser::Game>;

constexpr std::array mirrors{Mirror::slash, Mirror::backslash};

// Ways to play.

void play_at_random(LaserPlayer& player, int moves) {
  Choices& choices = player.choices;
  for (; moves > 0 && !choices.exhausted(); --moves) {
    const laser::Board& board = player.game.board();
    const int way = choices.below(4);
    if (way == 3) {
      Random random = choices.fork();
      player.make(random_action(random, player.game));
    } else if (way == 2) {
      player.make(choices.pick(laser::edits_at(draw_cell_of_any_kind(choices, board.glyphs()))));
    } else {
      player.make(draw_laser_action(choices, board.size()));
    }
  }
}

/// Solves the level in play and leaves it. False if that cannot be done.
bool win(LaserPlayer& player) {
  const auto edits = player.game.over() ? std::nullopt : solve(player.game.board());
  if (!edits) return false;
  for (const Action& edit : *edits) player.make(edit);
  player.make(Action::next_level());
  return true;
}

/// With up to so many careless moves on each level, and a few after the end.
void play_to_the_end(LaserPlayer& player, int careless) {
  do {
    play_at_random(player, player.choices.between(0, careless));
  } while (win(player));
  play_at_random(player, 3);
}

/// Makes an edit only if it is accepted, and leaves the level unsolved.
void edit_without_solving(LaserPlayer& player, const Action& edit) {
  laser::Game next = player.game;
  if (next.apply(edit) && next.phase() == laser::Phase::playing) player.make(edit);
}

void pad_with_edits(LaserPlayer& player, int edits) {
  for (int tries = 20 * edits; tries > 0 && player.game.edits() < edits; --tries) {
    const Position at = draw_cell(player.choices, player.game.board().size());
    edit_without_solving(player, player.choices.pick(laser::edits_at(at)));
  }
}

/// Edits every row and every column, and aims past them.
void sweep(LaserPlayer& player) {
  const auto [rows, cols] = player.game.board().size();
  for (int line = 0; line < std::max(rows, cols); ++line)
    edit_without_solving(player,
                         Action::place({line % rows, line % cols}, player.choices.pick(mirrors)));
  for (const Position corner : {Position{0, cols - 1}, {rows - 1, 0}, {rows - 1, cols - 1}}) {
    for (const Action& edit : laser::edits_at(corner)) edit_without_solving(player, edit);
  }
  for (const int far : far_indices) {
    for (const Position at : {Position{rows, 0}, {0, cols}, {far, 0}, {0, far}})
      player.make(Action::place(at, Mirror::slash));
  }
}

void fill(LaserPlayer& player) {
  for_each_position(player.game.board().size(), [&](Position at) {
    edit_without_solving(player, Action::place(at, player.choices.pick(mirrors)));
  });
}

LaserLevel with_one_change(LaserLevel level, int kind, Choices& choices, const Support& support) {
  const Size size = level.grid.size();
  switch (kind) {
    case 0: level.source = draw_source(choices, size, support); break;
    case 1: level.source.heading = choices.pick(all_headings); break;
    case 2: return with_target(level, choices, support);
    default: level.grid[draw_cell(choices, size)] = choices.pick(std::string_view(".#{}"));
  }
  return level;
}

/// A level that differs in one way, and has another beam for it. If the source or the target can
/// move without showing in the grid, it does. If no such level is found, it returns the same one.
LaserLevel relative_of(const LaserLevel& level, Choices& choices, const Support& support) {
  const laser::Board board = parse_level(level).value();
  for (int kinds = 0, first = choices.below(4); kinds < 4; ++kinds) {
    const int kind = (first + kinds) % 4;
    for (int tries = 0; tries < 30; ++tries) {
      LaserLevel changed = with_one_change(level, kind, choices, support);
      const auto other = parse_level(changed);
      if (!other || other->trace() == board.trace()) continue;
      if (unsupported(changed, support).empty() && (kind == 3 || other->glyphs() == board.glyphs()))
        return changed;
    }
  }
  return level;
}

/// Makes the games of one draw.
class Maker {
 public:
  Maker(Choices& choices, const Support& support)
      : choices_(choices), support_(support), sides_(1, laser::max_side, support) {}

  LaserCase ordinary() {
    LaserCase run;
    Size size;
    for (int count = choices_.between(1, 3); count > 0; --count) {
      if (run.levels.empty() || choices_.one_in(4)) size = ordinary_size();
      run.levels.push_back(draw_level(choices_, size, support_));
    }
    return played(std::move(run.levels), [&](LaserPlayer& player) {
      do {
        play_at_random(player, choices_.between(0, 16));
      } while (choices_.below(4) != 0 && win(player));
    });
  }

  LaserCase many_levels(int count) {
    std::vector<LaserLevel> levels(support_.only_traces ? 1 : count);
    for (LaserLevel& level : levels)
      level = solvable({sides_.small(choices_, 2), sides_.small(choices_, 2)}, 20);
    return played(std::move(levels), [](LaserPlayer& player) { play_to_the_end(player, 1); });
  }

  /// Levels that are nearly the same, for a cache that is kept from one to the next.
  LaserCase relatives() {
    std::vector<LaserLevel> levels;
    for (int family = 0; family < 12; ++family) {
      const LaserLevel first = solvable(square(3), 10);
      levels.push_back(first);
      for (int count = 0; count < 4; ++count) {
        LaserLevel relative = relative_of(first, choices_, support_);
        if (edits_to_go(parse_level(relative).value())) levels.push_back(std::move(relative));
      }
    }
    return played(std::move(levels), [](LaserPlayer& player) { play_to_the_end(player, 0); });
  }

  /// On two levels, so that the score is a sum.
  LaserCase many_edits(int edits) {
    return played({solvable(square(3), 0), solvable(square(3), 0)}, [&](LaserPlayer& player) {
      pad_with_edits(player, edits);
      play_to_the_end(player, 0);
    });
  }

  LaserCase many_refusals() {
    return played({solvable(square(3), 20)}, [](LaserPlayer& player) {
      for (int count = 0; count < 300; ++count) player.make(Action::next_level());
      play_to_the_end(player, 0);
    });
  }

  LaserCase open_grid(int rows, int cols, void (*play)(LaserPlayer&)) {
    return played({solvable({sides_.nearest(rows), sides_.nearest(cols)}, 0)},
                  [&](LaserPlayer& player) {
                    play(player);
                    play_to_the_end(player, 0);
                  });
  }

  /// The source and the target are at the highest row and column that they can have.
  LaserCase far_corner() {
    const Size size = square(laser::max_side);
    const int last = size.rows - 1;
    const Picture empty(size, '.');
    return played({{empty, {{last, last + 1}, Heading::left}, {last + 1, last}},
                   {empty, {{last + 1, last}, Heading::up}, {last, last}},
                   {empty, {{last, -1}, Heading::right}, {last, last + 1}}},
                  [](LaserPlayer& player) { play_to_the_end(player, 0); });
  }

  LaserCase any_size() {
    const Size size{sides_.any(choices_), sides_.any(choices_)};
    return played({draw_level(choices_, size, support_), solvable(size, 30)},
                  [](LaserPlayer& player) { play_to_the_end(player, 10); });
  }

  /// The player places the last mirror, so that the whole beam decides whether the level is solved.
  LaserCase long_beam(Scene (*scene)(Choices&, Size), int side) {
    if (sides_.nearest(side) < 3) return ordinary();
    LaserLevel level = level_from(scene(choices_, square(side)), support_);
    const std::optional<Action> edit =
        support_.only_traces ? std::nullopt : take_last_mirror(level);
    return played({level}, [&](LaserPlayer& player) {
      if (edit) player.make(*edit);
      play_to_the_end(player, 0);
    });
  }

  LaserCase long_loop(int side) {
    if (sides_.nearest(side) < 4 || !support_.inside_sources) return any_size();
    LaserLevel level = level_from(winding_loop(choices_, square(side)), support_);
    level.target = {-1, 0};
    return played({level}, [](LaserPlayer& player) { play_to_the_end(player, 0); });
  }

 private:
  [[nodiscard]] Size square(int side) const { return {sides_.nearest(side), sides_.nearest(side)}; }

  /// Mostly tiny, and now and then a size that code may have a special case for.
  Size ordinary_size() {
    if (choices_.one_in(12)) return square(choices_.pick(std::array{8, 8, 7, 9, 16}));
    return {sides_.small(choices_, 4), sides_.small(choices_, 4)};
  }

  /// A level that takes at least one edit, if a few tries find one.
  LaserLevel solvable(Size size, int percent) {
    for (int tries = 30;; --tries) {
      LaserLevel level{
          draw_scatter(choices_, size, "#{}", percent), draw_source(choices_, size, support_), {}};
      level = with_target(std::move(level), choices_, support_);
      if (tries == 0 || edits_to_go(parse_level(level).value()) > 0) return level;
    }
  }

  /// Removes the mirror that the beam is last to reach, and gives the edit that puts it back.
  static std::optional<Action> take_last_mirror(LaserLevel& level) {
    Picture unmet = level.grid;
    std::optional<Action> edit;
    laser::reference_trace(parse_level(level).value(), [&](Position at) {
      const char glyph = std::exchange(unmet[at], '.');
      if (glyph != '.') edit = Action::place(at, glyph == '{' ? Mirror::slash : Mirror::backslash);
    });
    if (edit) level.grid[edit->at] = '.';
    return edit;
  }

  LaserCase played(std::vector<LaserLevel> levels, const std::function<void(LaserPlayer&)>& play) {
    LaserCase run{std::move(levels), {}};
    if (support_.only_traces) {
      run.levels.resize(1);
      return run;
    }
    LaserPlayer player{choices_, support_, start_of(run)};
    play(player);
    run.actions = std::move(player.actions);
    return run;
  }

  Choices& choices_;
  const Support& support_;
  Sides sides_;
};

constexpr int largest = laser::max_side;

// Of two that may show the same fault, the one that is easier to read comes first.
constexpr std::array extremes = std::to_array<LaserCase (*)(Maker&)>({
    [](Maker& make) { return make.many_levels(7); },
    [](Maker& make) { return make.long_beam(weave, 5); },
    [](Maker& make) { return make.long_beam(serpentine, 12); },
    [](Maker& make) { return make.many_edits(20); },
    [](Maker& make) { return make.open_grid(1, largest, sweep); },
    [](Maker& make) { return make.open_grid(largest, 1, sweep); },
    [](Maker& make) { return make.long_loop(6); },
    [](Maker& make) { return make.long_beam(weave, 14); },
    [](Maker& make) { return make.many_levels(20); },
    [](Maker& make) { return make.long_loop(14); },
    [](Maker& make) { return make.far_corner(); },
    [](Maker& make) { return make.relatives(); },
    [](Maker& make) { return make.long_beam(serpentine, 36); },
    [](Maker& make) { return make.any_size(); },
    [](Maker& make) { return make.many_edits(300); },
    [](Maker& make) { return make.open_grid(largest, largest, sweep); },
    [](Maker& make) { return make.long_beam(maze, 14); },
    [](Maker& make) { return make.many_refusals(); },
    [](Maker& make) { return make.open_grid(18, 18, fill); },
    [](Maker& make) { return make.long_beam(weave, largest); },
    [](Maker& make) { return make.many_levels(laser::max_levels); },
    [](Maker& make) { return make.many_edits(1100); },
    [](Maker& make) { return make.long_beam(maze, largest); },
    [](Maker& make) { return make.long_loop(largest); },
    [](Maker& make) { return make.any_size(); },
});

}  // namespace
}  // namespace laser_games

template <>
LaserCase ordinary_case(Choices& choices, const Support& support) {
  return laser_games::Maker(choices, support).ordinary();
}

template <>
LaserCase extreme_case(std::size_t number, Choices& choices, const Support& support) {
  using laser_games::extremes;
  laser_games::Maker maker(choices, support);
  return extremes[number % extremes.size()](maker);
}

LaserCase sibling_of(LaserCase run, Choices& choices, const Support& support) {
  for (LaserLevel& level : run.levels) level = laser_games::relative_of(level, choices, support);
  laser_games::LaserPlayer player{choices, support, start_of(run)};
  for (const laser::Action& action : run.actions) player.make(action);
  return {std::move(run.levels), std::move(player.actions)};
}

std::vector<laser::Action> moves_for(const laser::Game& game, Play play, Choices& choices,
                                     const Support& support) {
  using namespace laser_games;
  LaserPlayer player{choices, support, game};
  if (play == Play::extreme) {
    sweep(player);
    pad_with_edits(player, 300);
  }
  play_to_the_end(player, 20);
  return std::move(player.actions);
}

}  // namespace beamcheck::fuzz
