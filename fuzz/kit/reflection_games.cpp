#include <functional>

#include "engine/reflection/random_action.hpp"
#include "fuzz/kit/draw.hpp"
#include "fuzz/kit/player.hpp"

namespace beamcheck::fuzz {
namespace reflection_games {
namespace {

using reflection::Action;
using reflection::Board;
using ReflectionPlayer = Player<reflection::Game>;

// Boards.

/// With the icon or the gap of one cell drawn afresh.
Picture with_cell_changed(Picture board, Position at, Choices& choices, const Support& support) {
  const char glyph = choices.one_in(6) ? '.' : choices.pick(icon_glyphs);
  if (board[at] != '@' && (glyph == '.' || has_piece(support, glyph))) board[at] = glyph;
  return board;
}

reflection::Clues clues_of(const Picture& board) { return trace(parse_answer(board).value()); }

/// A board with the same clues: it tries random changes, and keeps those that change no clue.
Picture twin_of(Picture board, int tries, Choices& choices, const Support& support) {
  const reflection::Clues clues = clues_of(board);
  for (; tries > 0; --tries) {
    Picture changed = with_cell_changed(board, draw_cell(choices, board.size()), choices, support);
    if (clues_of(changed) == clues) board = std::move(changed);
  }
  return board;
}

/// Keeps each change that makes the longest laser longer.
Picture lengthened(Picture board, Choices& choices, const Support& support) {
  const auto edges = reflection::edges_of(board.size().rows);
  int longest = 0;
  for (int tries = 400; tries > 0; --tries) {
    Picture changed =
        longest == 0 ? board
                     : with_cell_changed(board, draw_cell(choices, board.size()), choices, support);
    const reflection::Clues clues = clues_of(changed);
    const auto length = [&](reflection::Edge edge) { return clues[edge].length(); };
    const int reached = length(std::ranges::max(edges, {}, length));
    if (reached <= longest) continue;
    longest = reached;
    board = std::move(changed);
  }
  return board;
}

// Ways to play.

void play_at_random(ReflectionPlayer& player, int moves) {
  Choices& choices = player.choices;
  for (; moves > 0 && !choices.exhausted(); --moves) {
    const int way = choices.below(4);
    if (way == 3) {
      Random random = choices.fork();
      player.make(random_action(random, player.game));
    } else if (way == 2) {
      const Position at = draw_cell_of_any_kind(choices, player.game.board().glyphs());
      if (choices.one_in(2)) player.make(Action::hold(at));
      player.make(Action::tap(at, choices.below(reflection::icon_kinds)));
    } else {
      player.make(draw_reflection_action(choices, player.game.board().side()));
    }
  }
}

/// Taps until the board is this one. Locked cells stay as they are.
void build(ReflectionPlayer& player, const Picture& wanted) {
  const Picture now = player.game.board().glyphs();
  const std::size_t any_digit = icon_glyphs.find_first_of(player.support.pieces);
  for_each_position(now.size(), [&](Position at) {
    if (now[at] == wanted[at]) return;
    if (now[at] != '.') player.make(Action::tap(at, static_cast<int>(any_digit)));
    if (wanted[at] != '.')
      player.make(Action::tap(at, static_cast<int>(icon_glyphs.find(wanted[at]))));
  });
}

void probe_edges(ReflectionPlayer& player, std::size_t most = 4 * reflection::max_side) {
  auto edges = reflection::edges_of(player.game.board().side());
  if (most < edges.size()) {
    player.choices.fork().shuffle(edges);
    edges.resize(most);
  }
  for (const reflection::Edge edge : edges) player.make(Action::probe(edge));
}

/// Builds the answer or a twin, and usually submits just that.
void finish(ReflectionPlayer& player, const Picture& answer) {
  Choices& choices = player.choices;
  player.make(Action::reset());
  build(player, choices.one_in(4) ? twin_of(answer, 8, choices, player.support) : answer);
  if (choices.one_in(3)) play_at_random(player, 2);
  player.make(Action::submit());
  probe_edges(player, choices.between(0, 16));
  play_at_random(player, 3);
}

void strike(ReflectionPlayer& player, int times) {
  for (; times > 0 && !player.game.over(); --times) player.make(Action::submit());
}

/// Fills and locks every cell, taps it in vain, and aims past the board.
void lock_all(ReflectionPlayer& player) {
  const Size size = player.game.board().size();
  const auto tap = [&](Position at) {
    player.make(Action::tap(at, player.choices.below(reflection::icon_kinds)));
  };
  for_each_position(size, [&](Position at) {
    tap(at);
    player.make(Action::hold(at));
    tap(at);
  });
  for (const int far : far_indices) {
    for (const Position at : {Position{size.rows, 0}, {0, size.cols}, {far, 0}, {0, far}}) tap(at);
  }
}

/// Submits the answer with one cell of its border wrong at a time, which few edges can tell.
void miss_narrowly(ReflectionPlayer& player, const Picture& answer) {
  const int last = answer.size().rows - 1;
  for_each_position(answer.size(), [&](Position at) {
    if (at.row % last != 0 && at.col % last != 0) return;
    const Picture miss = with_cell_changed(answer, at, player.choices, player.support);
    if (clues_of(miss) == clues_of(answer)) return;
    build(player, miss);
    player.make(Action::submit());
  });
}

/// Makes the games of one draw.
class Maker {
 public:
  Maker(Choices& choices, const Support& support)
      : choices_(choices),
        support_(support),
        sides_(reflection::min_side, reflection::max_side, support) {}

  ReflectionCase ordinary() {
    const int side = choices_.one_in(16) ? sides_.any(choices_) : sides_.small(choices_, 1);
    return played(draw_pieces(choices_, {side, side}), [&](auto& player, const Picture& answer) {
      play_at_random(player, choices_.between(0, 16));
      if (choices_.one_in(4)) finish(player, answer);
    });
  }

  ReflectionCase every_edge(int side) {
    Picture pieces = draw_scatter(choices_, square(side), icon_glyphs, 35);
    Support with_warps = support_;
    with_warps.warps = support_.warps.value_or(2);
    return played(fitted(std::move(pieces), choices_, with_warps), probe_and_submit);
  }

  ReflectionCase long_laser(Scene (*scene)(Choices&, Size), int side, int warps = 0) {
    Support wanted = support_;
    wanted.warps = support_.warps.value_or(warps);
    const Picture pieces = fitted(scene(choices_, square(side)).pieces, choices_, wanted);
    return played(lengthened(pieces, choices_, support_), probe_and_submit);
  }

  ReflectionCase twin(int side) {
    return played(draw_scatter(choices_, square(side), icon_glyphs, 90),
                  [&](auto& player, const Picture& answer) {
                    probe_and_submit(player, twin_of(answer, 100, choices_, support_));
                  });
  }

  ReflectionCase many_strikes(int times) {
    return then_finished(4, icon_glyphs, 50,
                         [&](auto& player, const Picture&) { strike(player, times); });
  }

  ReflectionCase all_locked(int side) {
    return then_finished(side, icon_glyphs, 10,
                         [](auto& player, const Picture&) { lock_all(player); });
  }

  ReflectionCase near_misses(int side, std::string_view glyphs, int percent) {
    return then_finished(side, glyphs, percent, miss_narrowly);
  }

  ReflectionCase many_moves() {
    return then_finished(5, icon_glyphs, 50,
                         [](auto& player, const Picture&) { play_at_random(player, 1100); });
  }

 private:
  using PlayOn = std::function<void(ReflectionPlayer&, const Picture& answer)>;

  [[nodiscard]] Size square(int side) const { return {sides_.nearest(side), sides_.nearest(side)}; }

  static void probe_and_submit(ReflectionPlayer& player, const Picture& board) {
    if (!player.support.only_traces) player.make(Action::submit());
    build(player, board);
    probe_edges(player);
    if (!player.support.only_traces) player.make(Action::submit());
  }

  ReflectionCase then_finished(int side, std::string_view glyphs, int percent, const PlayOn& play) {
    return played(draw_scatter(choices_, square(side), glyphs, percent),
                  [&](ReflectionPlayer& player, const Picture& answer) {
                    play(player, answer);
                    finish(player, answer);
                  });
  }

  ReflectionCase played(Picture pieces, const PlayOn& play) {
    ReflectionCase run{fitted(std::move(pieces), choices_, support_), {}};
    ReflectionPlayer player{choices_, support_, start_of(run)};
    support_.only_traces ? probe_and_submit(player, run.answer) : play(player, run.answer);
    run.actions = std::move(player.actions);
    return run;
  }

  Choices& choices_;
  const Support& support_;
  Sides sides_;
};

constexpr int largest = reflection::max_side;

// Of two that may show the same fault, the one that is easier to read comes first.
constexpr std::array extremes = std::to_array<ReflectionCase (*)(Maker&)>({
    [](Maker& make) { return make.many_strikes(12); },
    [](Maker& make) { return make.every_edge(5); },
    [](Maker& make) { return make.twin(4); },
    [](Maker& make) { return make.long_laser(serpentine, 5); },
    [](Maker& make) { return make.near_misses(4, "#", 100); },
    [](Maker& make) { return make.every_edge(largest); },
    [](Maker& make) { return make.long_laser(serpentine, 8); },
    [](Maker& make) { return make.long_laser(weave, 6, 2); },
    [](Maker& make) { return make.all_locked(5); },
    [](Maker& make) { return make.long_laser(weave, largest); },
    [](Maker& make) { return make.twin(8); },
    [](Maker& make) { return make.near_misses(6, icon_glyphs, 40); },
    [](Maker& make) { return make.all_locked(largest); },
    [](Maker& make) { return make.near_misses(largest, "#", 100); },
    [](Maker& make) { return make.many_strikes(1100); },
    [](Maker& make) { return make.long_laser(maze, largest); },
    [](Maker& make) { return make.long_laser(maze, largest, 2); },
    [](Maker& make) { return make.many_moves(); },
});

}  // namespace
}  // namespace reflection_games

template <>
ReflectionCase ordinary_case(Choices& choices, const Support& support) {
  return reflection_games::Maker(choices, support).ordinary();
}

template <>
ReflectionCase extreme_case(std::size_t number, Choices& choices, const Support& support) {
  using reflection_games::extremes;
  reflection_games::Maker maker(choices, support);
  return extremes[number % extremes.size()](maker);
}

ReflectionCase sibling_of(ReflectionCase run, Choices& choices, const Support& support) {
  if (choices.one_in(2)) {
    const Position at = draw_cell(choices, run.answer.size());
    run.answer = reflection_games::with_cell_changed(run.answer, at, choices, support);
  } else {
    Support with_warps = support;
    with_warps.warps = support.warps.value_or(2);
    std::ranges::replace(run.answer.cells(), '@', '.');
    run.answer = fitted(run.answer, choices, with_warps);
  }
  return run;
}

std::vector<reflection::Action> moves_for(const reflection::Game& game,
                                          const std::optional<reflection::Board>& answer, Play play,
                                          Choices& choices, const Support& support) {
  using namespace reflection_games;
  ReflectionPlayer player{choices, support, game};
  if (play == Play::extreme) {
    if (answer) miss_narrowly(player, answer->glyphs());
    lock_all(player);
    probe_edges(player);
    strike(player, 300);
  }
  play_at_random(player, answer ? 8 : 30);
  answer ? finish(player, answer->glyphs()) : probe_edges(player, 10);
  return std::move(player.actions);
}

}  // namespace beamcheck::fuzz
