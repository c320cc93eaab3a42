#include "beamcheck/reflection/generator.hpp"

#include <fmt/format.h>

#include <vector>

#include "beamcheck/reflection/solver.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {
namespace {

// The search for a unique puzzle is bounded by work, not by time, so that a seed gives the same
// puzzle on every machine. The unit is the work between two calls of `should_give_up`.
constexpr int most_candidates = 2000;
constexpr int work_per_candidate = 64;
constexpr int work_per_puzzle = 64 * work_per_candidate;

/// From 10 on 4x4 to 30 on 12x12: within what Board Game Arena takes.
constexpr int usual_icon_count(int side) { return 5 * side / 2; }

/// With one of the two pairs of triangles, since a board with both has no seed code.
IconList random_icons(Random& random, int count) {
  using enum Piece;
  const bool mirrored = random.one_in(2);
  const std::array kinds{slash,
                         backslash,
                         vertical_mirror,
                         horizontal_mirror,
                         square,
                         black_hole,
                         mirrored ? lower_right : lower_left,
                         mirrored ? upper_left : upper_right};
  IconList icons;
  for (int drawn = 0; drawn < count; ++drawn) ++icons[random.pick(kinds)];
  return icons;
}

/// Puts two warps and the icons on random cells.
Board scatter_icons(Random& random, int side, const IconList& icons) {
  std::vector<Position> cells;
  for_each_position({side, side}, [&](Position at) { cells.push_back(at); });
  random.shuffle(cells);

  Board board = Board::blank(side, std::span(cells).first(2)).value();
  int next = 2;
  for (int digit = 0; digit < icon_kinds; ++digit) {
    for (int copy = 0; copy < icons.by_digit[digit]; ++copy) {
      board.set(cells[next++], icon_for_digit(digit));
    }
  }
  return board;
}

tl::expected<Recipe, std::string> checked_recipe(Recipe recipe) {
  const auto blank = Board::blank(recipe.side);
  if (!blank) return tl::unexpected(blank.error());
  if (recipe.edgework) {
    if (recipe.icon_count) {
      return tl::unexpected<std::string>("give edgework or a count of icons, not both");
    }
    auto edgework = checked(std::move(*recipe.edgework));
    if (!edgework) return tl::unexpected(edgework.error());
    recipe.edgework = std::move(*edgework);
  }
  const int room = blank->size().cells() - 2;
  const int count =
      recipe.edgework ? icons_for(*recipe.edgework).total() : recipe.icon_count.value_or(0);
  if (count < 0 || count > room) {
    return tl::unexpected(
        fmt::format("a {0}x{0} board takes 0 to {1} icons beside its warps, not {2}{3}",
                    recipe.side, room, recipe.edgework ? "this edgework's " : "", count));
  }
  return recipe;
}

Generated draw_candidate(Random& random, const Recipe& recipe) {
  std::optional<Edgework> edgework = recipe.edgework;
  if (!edgework && !recipe.icon_count && recipe.side == module_side) {
    edgework = random_edgework(random);
  }
  const IconList icons =
      edgework ? icons_for(*edgework)
               : random_icons(random, recipe.icon_count.value_or(usual_icon_count(recipe.side)));
  return {scatter_icons(random, recipe.side, icons), std::move(edgework)};
}

/// Adds the work that it takes to `work`.
bool proves_unique(const Board& answer, int& work) {
  Puzzle puzzle = Puzzle::of(answer);
  puzzle.icons = IconList::on(answer);
  const int limit = work + work_per_candidate;
  const Solutions found =
      solve(puzzle, {.solutions = 2, .should_give_up = [&] { return ++work >= limit; }});
  return !found.gave_up && found.count == 1;
}

}  // namespace

tl::expected<Generated, std::string> generate(Random& random, const Recipe& recipe) {
  const auto valid = checked_recipe(recipe);
  if (!valid) return tl::unexpected(valid.error());

  int tried = 0;
  for (int work = 0; tried < most_candidates && work < work_per_puzzle; ++tried) {
    Generated candidate = draw_candidate(random, *valid);
    if (!recipe.unique || proves_unique(candidate.answer, work)) return candidate;
  }
  return tl::unexpected(fmt::format(
      "none of {} could be shown to have just one solution; try a smaller board or fewer icons",
      counted(tried, "random board")));
}

}  // namespace beamcheck::reflection
