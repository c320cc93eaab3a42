#include "fuzz/invariants/draw.hpp"

#include <algorithm>

#include "beamcheck/random.hpp"
#include "engine/laser/edits.hpp"
#include "engine/optics/border.hpp"
#include "fuzz/invariants/optics_model.hpp"
#include "fuzz/invariants/reflection_model.hpp"
#include "fuzz/invariants/scenes.hpp"

namespace beamcheck::fuzz {
namespace {

constexpr int most_actions = 16;

Position draw_cell(Choices& choices, Size size) {
  return {choices.below(size.rows), choices.below(size.cols)};
}

/// Usually in the grid, and otherwise perhaps just outside it.
Position draw_careless_cell(Choices& choices, Size size) {
  if (!choices.one_in(8)) return draw_cell(choices, size);
  return {choices.between(-1, size.rows), choices.between(-1, size.cols)};
}

/// From empty to full, for a few bytes whatever the size.
Picture draw_scatter(Choices& choices, Size size, std::string_view glyphs) {
  const int percent = 10 * choices.between(0, 10);
  Random random(choices.below(256));
  Picture picture(size, '.');
  for (char& cell : picture.cells()) {
    if (random.below(100) < percent) cell = random.pick(glyphs);
  }
  return picture;
}

/// Sets a few cells one by one, which gives a fuzzer its fine control.
void scribble(Choices& choices, Picture& picture, std::string_view glyphs) {
  for (int count = choices.below(4); count > 0; --count) {
    char& cell = picture[draw_cell(choices, picture.size())];
    if (cell != '@') cell = choices.pick(glyphs);
  }
}

/// In the grid or just outside an edge.
Position draw_spot(Choices& choices, Size size) {
  Position at{choices.between(-1, size.rows), choices.between(-1, size.cols)};
  if (!size.contains(at) && !inward(size, at)) at.row = std::clamp(at.row, 0, size.rows - 1);
  return at;
}

LaserLevel draw_scattered_level(Choices& choices, Size size) {
  const Position from = draw_spot(choices, size);
  const Ray source{from, inward(size, from).value_or(choices.pick(all_headings))};
  return {draw_scatter(choices, size, choices.one_in(2) ? "#{}" : "{}"), source, {}};
}

LaserLevel draw_built_level(Choices& choices, Size size) {
  Scene scene = choices.one_in(2) ? serpentine(choices, size) : mirror_ring(choices, size);
  std::ranges::replace(scene.pieces.cells(), '/', '{');
  std::ranges::replace(scene.pieces.cells(), '\\', '}');
  return {std::move(scene.pieces), scene.start, {}};
}

LaserLevel draw_level(Choices& choices, Size wanted) {
  const bool built = std::min(wanted.rows, wanted.cols) >= 3 && choices.one_in(3);
  LaserLevel level =
      built ? draw_built_level(choices, wanted) : draw_scattered_level(choices, wanted);
  const Size size = level.grid.size();
  scribble(choices, level.grid, ".#{}");
  level.target = draw_spot(choices, size);
  if (level.target == level.source.from) level.target = {level.target.row == -1 ? 0 : -1, 0};
  for (const Position at : {level.source.from, level.target}) {
    if (size.contains(at)) level.grid[at] = '.';
  }
  return level;
}

laser::Action draw_edit(Choices& choices, Position at) { return choices.pick(laser::edits_at(at)); }

}  // namespace

Picture draw_pieces(Choices& choices, Size size) {
  constexpr std::array scenes{mirror_ring, warps_in_line, facing_mirrors, serpentine};
  // Without black holes and squares, beams grow long.
  constexpr std::array<std::string_view, 4> palettes{icons_by_digit, "/\\", "/\\|-#OL7", "/\\|-JF"};
  const bool built = std::min(size.rows, size.cols) >= 3 && choices.one_in(4);
  Picture pieces = built ? choices.pick(scenes)(choices, size).pieces
                         : draw_scatter(choices, size, choices.pick(palettes));
  scribble(choices, pieces, "./\\|-#OL7JF");
  if (glyphs_of(pieces).find('@') == std::string_view::npos && choices.one_in(2)) {
    const Position warp = draw_cell(choices, pieces.size());
    const Position twin = draw_cell(choices, pieces.size());
    if (warp != twin) pieces[warp] = pieces[twin] = '@';
  }
  return pieces;
}

laser::Action draw_laser_action(Choices& choices, Size size) {
  if (choices.one_in(5)) return laser::Action::next_level();
  return draw_edit(choices, draw_careless_cell(choices, size));
}

reflection::Action draw_reflection_action(Choices& choices, int side) {
  using reflection::Action;
  const int kind = choices.below(16);
  if (kind == 15) return Action::reset();
  if (kind == 14) return Action::submit();
  if (kind >= 11) {
    return Action::probe({choices.pick(reflection::all_sides), choices.between(-1, side)});
  }
  const Position at = draw_careless_cell(choices, {side, side});
  return kind >= 7 ? Action::hold(at) : Action::tap(at, choices.between(-1, 10));
}

LaserCase draw_laser_run(Choices& choices) {
  LaserCase run;
  Size size;
  for (int count = choices.between(1, 3); count > 0; --count) {
    if (run.levels.empty() || choices.one_in(4)) {
      size = {choices.between(1, 4), choices.between(1, 4)};
    }
    run.levels.push_back(draw_level(choices, size));
  }
  for (int count = choices.between(0, most_actions); count > 0 && !choices.exhausted(); --count) {
    run.actions.push_back(draw_laser_action(choices, size));
  }
  return run;
}

LaserCase draw_laser_position(Choices& choices, int most_cells) {
  // Favours the longest side, where a bit mask has no room to spare.
  const auto side = [&](int longest) { return std::min(choices.between(1, 80), longest); };
  Size size{side(laser::max_side), 0};
  size.cols = side(std::min(laser::max_side, most_cells / size.rows));
  if (choices.one_in(2)) std::swap(size.rows, size.cols);

  LaserCase run{{draw_level(choices, size)}, {}};
  const LaserLevel& level = run.levels.front();
  for (int count = choices.below(4); count > 0; --count) {
    // In line with the source, and edited twice, since only a mirror can be turned or removed.
    Position at = draw_cell(choices, level.grid.size());
    if (is_vertical(level.source.heading)) {
      at.col = level.source.from.col;
    } else {
      at.row = level.source.from.row;
    }
    run.actions.insert(run.actions.end(), {draw_edit(choices, at), draw_edit(choices, at)});
  }
  return run;
}

ReflectionCase draw_reflection_board(Choices& choices, int longest_side) {
  const int side = choices.between(reflection::min_side, longest_side);
  return {draw_pieces(choices, {side, side}), {}};
}

ReflectionCase draw_reflection_run(Choices& choices, int longest_side) {
  ReflectionCase run = draw_reflection_board(choices, longest_side);
  if (choices.one_in(8)) {
    run.actions = reflection::moves_to_submit(parse_answer(run.answer).value());
    if (choices.one_in(2)) run.actions.pop_back();
  }
  for (int count = choices.between(0, most_actions); count > 0 && !choices.exhausted(); --count) {
    run.actions.push_back(draw_reflection_action(choices, run.answer.size().rows));
  }
  return run;
}

}  // namespace beamcheck::fuzz
