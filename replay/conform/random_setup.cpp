#include "replay/conform/random_setup.hpp"

#include "beamcheck/laser/solver.hpp"
#include "engine/optics/border.hpp"
#include "engine/optics/random_position.hpp"
#include "replay/conform/setups.hpp"

namespace beamcheck::conform {
namespace {

Picture scatter(Random& random, Size size, std::string_view glyphs) {
  const int percent = 10 + random.below(40);
  Picture picture(size, '.');
  for (char& cell : picture.cells()) {
    if (random.below(100) < percent) cell = random.pick(glyphs);
  }
  return picture;
}

Position random_spot(Random& random, Size size, bool inside) {
  return inside ? random_position(random, size) : random.pick(rays_into(size)).from;
}

std::optional<laser::Level> scattered_level(Random& random, Profile profile) {
  const int longest = random.one_in(30) ? laser::max_side : 6;
  const Size size{1 + random.below(longest), 1 + random.below(longest)};
  const Position from = random_spot(random, size, profile == Profile::full && random.one_in(3));
  const Ray source{from, inward(size, from).value_or(random.pick(all_headings))};
  const Position target = random_spot(random, size, !random.one_in(3));
  return level_of(scatter(random, size, "#{{}}"), source, target);
}

/// A source on a ring of mirrors, one of which may be left to the player: chance makes few loops.
std::optional<laser::Level> ring_level(Random& random) {
  const Size size{3 + random.below(3), 3 + random.below(3)};
  const int bottom = size.rows - 1;
  const int right = size.cols - 1;
  Picture grid(size, '.');
  grid[{0, 0}] = grid[{bottom, right}] = '{';
  grid[{0, right}] = grid[{bottom, 0}] = '}';
  if (random.one_in(2)) grid[{bottom * random.below(2), right * random.below(2)}] = '.';
  const Heading heading = random.pick(all_headings);
  const int side = random.below(2);
  const Position from =
      is_vertical(heading) ? Position{1, side * right} : Position{side * bottom, 1};
  return level_of(grid, {from, heading}, random_spot(random, size, random.one_in(2)));
}

/// Usually one that can be solved, so that runs reach their later levels and their end.
laser::Level random_level(Random& random, Profile profile) {
  const bool ring = profile == Profile::full && random.one_in(5);
  for (;;) {
    const auto level = ring ? ring_level(random) : scattered_level(random, profile);
    if (level && (edits_to_go(level->board) > 0 || random.one_in(8))) return *level;
  }
}

reflection::Board random_answer(Random& random) {
  const int side = reflection::min_side + random.below(random.one_in(10) ? 9 : 2);
  // With only plain mirrors, lasers grow long.
  Picture answer = scatter(random, {side, side}, random.one_in(5) ? "/\\" : "/\\|-#OL7JF");
  const Position warp = random_position(random, answer.size());
  const Position twin = random_position(random, answer.size());
  if (warp != twin && !random.one_in(5)) answer[warp] = answer[twin] = '@';
  return reflection::Board::parse(rows_in(answer)).value();
}

}  // namespace

SharedSetup random_setup(Random& random, GameKind game, Profile profile) {
  if (game == GameKind::reflection) return setup_of(random_answer(random));
  laser::Levels levels;
  for (int count = 1 + random.below(3); count > 0; --count) {
    levels.push_back(random_level(random, profile));
  }
  return share(std::move(levels));
}

}  // namespace beamcheck::conform
