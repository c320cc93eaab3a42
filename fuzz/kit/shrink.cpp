#include "beamcheck/fuzz/shrink.hpp"

#include <utility>

#include "engine/laser/edits.hpp"
#include "fuzz/kit/draw.hpp"

namespace beamcheck::fuzz {
namespace {

/// Rows or columns to cut out.
struct Lines {
  int Position::*axis;
  int first;
  int count = 1;

  /// What was on one of them moves to the line that takes their place.
  void close_up(int& index) const { index -= std::clamp(index, first, first + count) - first; }
  void close_up(Position& at) const { close_up(at.*axis); }

  void cut(Picture& picture) const {
    Position end{picture.size().rows, picture.size().cols};
    close_up(end);
    Picture rest({end.row, end.col}, '.');
    for_each_position(rest.size(), [&](Position to) {
      Position from = to;
      if (to.*axis >= first) from.*axis += count;
      rest[to] = picture[from];
    });
    picture = std::move(rest);
  }
};

constexpr std::array axes{&Position::row, &Position::col};

int count_along(int Position::*axis, Size size) { return Position{size.rows, size.cols}.*axis; }

template <class Items>
int count_of(const Items& items) {
  return static_cast<int>(items.size());
}

/// Where the pieces are, warps aside.
std::vector<Position> pieces_in(const Picture& picture) {
  std::vector<Position> pieces;
  for_each_position(picture.size(), [&](Position at) {
    if (picture[at] != '.' && picture[at] != '@') pieces.push_back(at);
  });
  return pieces;
}

/// The simplest failing case so far, and the steps that are the same for both games.
template <class Case>
class Shrinker {
 public:
  using Step = bool (*)(Shrinker&);

  Shrinker(Case failing, const std::function<bool(const Case&)>& fails, const Support& support)
      : best_(std::move(failing)), fails_(fails), support_(support) {}

  [[nodiscard]] const Case& best() const { return best_; }

  /// Keeps a simpler case if it fails too.
  bool offer(Case simpler) {
    if (!is_supported(simpler, support_) || !fails_(simpler)) return false;
    best_ = std::move(simpler);
    return true;
  }

  /// Takes the steps in turn, until a whole round of them has gained nothing.
  void exhaust(std::span<const Step> steps) {
    for (std::size_t turn = 0, idle = 0; idle < steps.size(); ++turn)
      idle = steps[turn % steps.size()](*this) ? 0 : idle + 1;
  }

 private:
  Case best_;
  const std::function<bool(const Case&)>& fails_;
  const Support& support_;
};

template <class Case>
bool cut_actions(Shrinker<Case>& shrinker) {
  return cut_runs(count_of(shrinker.best().actions), [&](int first, int length) {
    Case fewer = shrinker.best();
    fewer.actions = without(std::move(fewer.actions), first, length);
    return shrinker.offer(std::move(fewer));
  });
}

/// Offers `clear(cells)` runs of a picture's pieces.
template <class Clear>
bool cut_pieces(const Picture& picture, Clear clear) {
  std::vector<Position> pieces = pieces_in(picture);
  return cut_runs(count_of(pieces), [&](int first, int length) {
    if (!clear(std::span<const Position>(pieces).subspan(first, length))) return false;
    pieces = without(std::move(pieces), first, length);
    return true;
  });
}

// Laser Reflect.

using LaserShrinker = Shrinker<LaserCase>;

/// The level on which each action is taken.
std::vector<int> levels_of_actions(const LaserCase& run) {
  std::vector<int> levels;
  laser::Game game = start_of(run);
  for (const laser::Action& action : run.actions) {
    levels.push_back(game.level());
    std::ignore = game.apply(action);
  }
  return levels;
}

bool cut_levels(LaserShrinker& shrinker) {
  return cut_runs(count_of(shrinker.best().levels), [&](int first, int length) {
    const LaserCase& run = shrinker.best();
    const std::vector<int> levels = levels_of_actions(run);
    const auto [from, to] =
        std::pair(std::ranges::lower_bound(levels, first) - levels.begin(),
                  std::ranges::lower_bound(levels, first + length) - levels.begin());
    return shrinker.offer(
        {without(run.levels, first, length),
         without(run.actions, static_cast<int>(from), static_cast<int>(to - from))});
  });
}

/// A target that has lost its place moves outside.
void settle_target(LaserLevel& level) {
  if (level.grid.size().cells() == 0 || parse_level(level)) return;
  for (const Ray outside : rays_into(level.grid.size())) {
    level.target = outside.from;
    if (outside.from != level.source.from) return;
  }
}

LaserCase without_lines(LaserCase run, int level, Lines lines) {
  const std::vector<int> levels = levels_of_actions(run);
  for (std::size_t action = 0; action < levels.size(); ++action) {
    if (levels[action] == level) lines.close_up(run.actions[action].at);
  }
  auto& [grid, source, target] = run.levels[level];
  lines.cut(grid);
  lines.close_up(source.from);
  lines.close_up(target);
  settle_target(run.levels[level]);
  return run;
}

bool cut_grids(LaserShrinker& shrinker) {
  bool gained = false;
  for (int level = 0; level < count_of(shrinker.best().levels); ++level) {
    for (const auto axis : axes) {
      const auto lines = [&] {
        return count_along(axis, shrinker.best().levels[level].grid.size());
      };
      gained |= cut_runs(lines(), [&](int first, int count) {
        return count < lines() &&
               shrinker.offer(without_lines(shrinker.best(), level, {axis, first, count}));
      });
    }
    gained |= cut_pieces(shrinker.best().levels[level].grid, [&](std::span<const Position> cells) {
      LaserCase emptier = shrinker.best();
      for (const Position at : cells) emptier.levels[level].grid[at] = '.';
      return shrinker.offer(std::move(emptier));
    });
  }
  return gained;
}

/// The steps below try many cases for little gain, so they wait until little is left.
bool is_small(const LaserCase& run) {
  return run.actions.size() <= 16 && run.levels.size() <= 2 &&
         run.levels.back().grid.size().cells() <= 64;
}

/// One edit can do the work of two, as placing a mirror the other way does that of a rotation.
bool merge_edits(LaserShrinker& shrinker) {
  const LaserCase run = shrinker.best();
  for (int second = 1; is_small(run) && second < count_of(run.actions); ++second) {
    for (int first = 0; first < second; ++first) {
      if (run.actions[first].at != run.actions[second].at) continue;
      for (const laser::Action& edit : laser::edits_at(run.actions[first].at)) {
        LaserCase merged{run.levels, without(run.actions, second, 1)};
        merged.actions[first] = edit;
        if (shrinker.offer(std::move(merged))) return true;
      }
    }
  }
  return false;
}

/// A mirror that only steers the beam can be part of the level.
bool fix_a_mirror(LaserShrinker& shrinker) {
  const LaserCase run = shrinker.best();
  const std::vector<int> levels = levels_of_actions(run);
  for (int index = 0; run.actions.size() <= 16 && index < count_of(run.actions); ++index) {
    const auto& [type, at, mirror] = run.actions[index];
    LaserCase fixed{run.levels, without(run.actions, index, 1)};
    Picture& grid = fixed.levels[levels[index]].grid;
    if (type != laser::Action::Type::place || !grid.size().contains(at)) continue;
    grid[at] = mirror == laser::Mirror::slash ? '{' : '}';
    if (shrinker.offer(std::move(fixed))) return true;
  }
  return false;
}

/// What only steers the beam towards a fault can go, if the source moves to make up for it.
bool move_the_source(LaserShrinker& shrinker) {
  const LaserCase run = shrinker.best();
  if (!is_small(run)) return false;
  const int last = count_of(run.levels) - 1;
  std::vector<LaserCase> simpler;
  for (const auto axis : axes) {
    const int lines = count_along(axis, run.levels[last].grid.size());
    for (int line = 0; lines > 1 && line < lines; ++line)
      simpler.push_back(without_lines(run, last, {axis, line}));
  }
  for (const Position at : pieces_in(run.levels[last].grid))
    simpler.emplace_back(run).levels[last].grid[at] = '.';
  for (int action = 0; action < count_of(run.actions); ++action)
    simpler.push_back({run.levels, without(run.actions, action, 1)});

  return std::ranges::any_of(simpler, [&](const LaserCase& smaller) {
    return std::ranges::any_of(rays_into(smaller.levels[last].grid.size()), [&](Ray source) {
      LaserCase moved = smaller;
      moved.levels[last].source = source;
      settle_target(moved.levels[last]);
      return shrinker.offer(std::move(moved));
    });
  });
}

// Reflection.

using ReflectionShrinker = Shrinker<ReflectionCase>;

bool has_cell(const reflection::Action& action) {
  using enum reflection::Action::Type;
  return action.type == tap || action.type == hold;
}

ReflectionCase without_crossing(ReflectionCase run, Position crossing) {
  using reflection::Side;
  for (const auto axis : axes) {
    const Lines line{axis, crossing.*axis};
    line.cut(run.answer);
    std::erase_if(run.actions, [&](const reflection::Action& action) {
      return has_cell(action) && action.at.*axis == line.first;
    });
    for (reflection::Action& action : run.actions) {
      line.close_up(action.at);
      const bool names_row = action.edge.side == Side::left || action.edge.side == Side::right;
      if (names_row == (axis == &Position::row)) line.close_up(action.edge.index);
    }
  }
  return run;
}

bool cut_a_crossing(ReflectionShrinker& shrinker) {
  const int side = shrinker.best().answer.size().rows;
  for (int cell = side * side - 1; side > reflection::min_side && cell >= 0; --cell) {
    if (shrinker.offer(without_crossing(shrinker.best(), {cell / side, cell % side}))) return true;
  }
  return false;
}

/// Icons leave the answer with the moves on their cells, or else without them.
bool cut_icons(ReflectionShrinker& shrinker) {
  return cut_pieces(shrinker.best().answer, [&](std::span<const Position> cells) {
    ReflectionCase emptier = shrinker.best();
    for (const Position at : cells) emptier.answer[at] = '.';
    ReflectionCase untapped = emptier;
    const auto dropped = std::erase_if(untapped.actions, [&](const reflection::Action& action) {
      return has_cell(action) && std::ranges::binary_search(cells, action.at);
    });
    return (dropped > 0 && shrinker.offer(std::move(untapped))) ||
           shrinker.offer(std::move(emptier));
  });
}

bool cut_warps(ReflectionShrinker& shrinker) {
  ReflectionCase plain = shrinker.best();
  std::ranges::replace(plain.answer.cells(), '@', '.');
  return plain.answer != shrinker.best().answer && shrinker.offer(std::move(plain));
}

}  // namespace

LaserCase shrunk(LaserCase failing, const std::function<bool(const LaserCase&)>& fails,
                 const Support& support) {
  LaserShrinker shrinker(std::move(failing), fails, support);
  const std::array<LaserShrinker::Step, 3> cuts{cut_levels, cut_actions, cut_grids};
  do {
    shrinker.exhaust(cuts);
  } while (merge_edits(shrinker) || fix_a_mirror(shrinker) || move_the_source(shrinker));
  return shrinker.best();
}

ReflectionCase shrunk(ReflectionCase failing,
                      const std::function<bool(const ReflectionCase&)>& fails,
                      const Support& support) {
  ReflectionShrinker shrinker(std::move(failing), fails, support);
  const std::array<ReflectionShrinker::Step, 3> cuts{cut_actions, cut_icons, cut_warps};
  for (bool gained = true; gained;) {
    shrinker.exhaust(cuts);
    for (gained = false; cut_a_crossing(shrinker);) gained = true;
  }
  return shrinker.best();
}

}  // namespace beamcheck::fuzz
