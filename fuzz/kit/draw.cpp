#include "fuzz/kit/draw.hpp"

#include <stdexcept>

#include "engine/laser/edits.hpp"
#include "engine/optics/border.hpp"

namespace beamcheck::fuzz {
namespace {

/// Usually in the grid, and otherwise perhaps just outside it.
Position draw_careless_cell(Choices& choices, Size size) {
  if (!choices.one_in(8)) return draw_cell(choices, size);
  return {choices.between(-1, size.rows), choices.between(-1, size.cols)};
}

int draw_density(Choices& choices) { return 10 * choices.between(0, 10); }

/// Sets a few cells one by one, which gives a fuzzer its fine control.
void set_a_few_cells(Choices& choices, Picture& picture, std::string_view glyphs) {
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

void clear_unsupported(Picture& picture, const Support& support) {
  for (char& cell : picture.cells()) {
    if (cell != '.' && cell != '@' && !has_piece(support, cell)) cell = '.';
  }
}

laser::Action draw_edit(Choices& choices, Position at) { return choices.pick(laser::edits_at(at)); }

}  // namespace

Random lottery_of(std::span<const std::uint8_t> bytes) {
  std::uint64_t hash = 0;
  for (const std::uint8_t byte : bytes) hash = Random(hash ^ byte).next();
  return Random(hash);
}

Sides::Sides(int least, int most, const Support& support)
    : least_(std::max(least, support.least_side)), most_(std::min(most, support.most_side)) {
  if (least_ > most_) throw std::invalid_argument("the game has no side that is supported");
}

int Sides::small(Choices& choices, int spread) const {
  return choices.between(least_, std::min(least_ + spread, most_));
}

std::vector<Ray> rays_into(Size size) {
  std::vector<Ray> rays;
  for_each_position({size.rows + 2, size.cols + 2}, [&](Position shifted) {
    const Position spot{shifted.row - 1, shifted.col - 1};
    if (const auto heading = inward(size, spot)) rays.push_back({spot, *heading});
  });
  return rays;
}

Position draw_cell(Choices& choices, Size size) {
  return {choices.below(size.rows), choices.below(size.cols)};
}

Position draw_cell_of_any_kind(Choices& choices, const Picture& glyphs) {
  std::string kinds;
  for (const char glyph : glyphs.cells()) {
    if (kinds.find(glyph) == std::string::npos) kinds += glyph;
  }
  const char kind = choices.pick(kinds);
  Random random = choices.fork();
  Position chosen;
  int seen = 0;
  for_each_position(glyphs.size(), [&](Position at) {
    if (glyphs[at] == kind && random.one_in(++seen)) chosen = at;
  });
  return chosen;
}

Picture draw_scatter(Choices& choices, Size size, std::string_view glyphs, int percent) {
  Random random = choices.fork();
  Picture picture(size, '.');
  for (char& cell : picture.cells()) {
    if (random.below(100) < percent) cell = random.pick(glyphs);
  }
  return picture;
}

Ray draw_source(Choices& choices, Size size, const Support& support) {
  const Position from = draw_spot(choices, size);
  if (!support.inside_sources && size.contains(from)) return choices.pick(rays_into(size));
  return {from, inward(size, from).value_or(choices.pick(all_headings))};
}

LaserLevel with_target(LaserLevel level, Choices& choices, const Support& support) {
  const Size size = level.grid.size();
  level.target = draw_spot(choices, size);
  if (level.target == level.source.from) level.target = {level.target.row == -1 ? 0 : -1, 0};
  for (const Position at : {level.source.from, level.target}) {
    if (size.contains(at)) level.grid[at] = '.';
  }
  clear_unsupported(level.grid, support);
  return level;
}

LaserLevel level_from(Scene scene, const Support& support) {
  scene.pieces = with_mirrors_fixed(std::move(scene.pieces));
  std::ranges::replace(scene.pieces.cells(), '#', '.');
  clear_unsupported(scene.pieces, support);
  return {std::move(scene.pieces), scene.start, scene.end};
}

LaserLevel draw_level(Choices& choices, Size wanted, const Support& support) {
  LaserLevel level;
  if (std::min(wanted.rows, wanted.cols) >= 3 && choices.one_in(3)) {
    const bool loops = choices.one_in(2) && support.inside_sources;
    level = level_from((loops ? mirror_ring : serpentine)(choices, wanted), support);
  } else {
    level.source = draw_source(choices, wanted, support);
    const std::string_view glyphs = choices.one_in(2) ? "#{}" : "{}";
    const int density = draw_density(choices);
    level.grid = draw_scatter(choices, wanted, glyphs, density / choices.between(1, 3));
  }
  set_a_few_cells(choices, level.grid, ".#{}");
  return with_target(std::move(level), choices, support);
}

Picture fitted(Picture answer, Choices& choices, const Support& support) {
  clear_unsupported(answer, support);
  if (support.warps == 0) std::ranges::replace(answer.cells(), '@', '.');
  if (support.warps != 2 || std::ranges::count(answer.cells(), '@') > 0) return answer;
  const int cells = answer.size().cells();
  const int first = choices.below(cells);
  answer.cells()[first] = answer.cells()[(first + choices.between(1, cells - 1)) % cells] = '@';
  return answer;
}

Picture draw_pieces(Choices& choices, Size size) {
  constexpr std::array scenes{mirror_ring, warps_in_line, facing_mirrors, serpentine};
  // Without black holes and squares, beams grow long.
  constexpr std::array<std::string_view, 4> palettes{icon_glyphs, "/\\", "/\\|-#OL7", "/\\|-JF"};
  const bool built = std::min(size.rows, size.cols) >= 3 && choices.one_in(4);
  const std::string_view palette = choices.pick(palettes);
  Picture pieces = built ? choices.pick(scenes)(choices, size).pieces
                         : draw_scatter(choices, size, palette, draw_density(choices));
  set_a_few_cells(choices, pieces, "./\\|-#OL7JF");
  if (std::ranges::count(pieces.cells(), '@') == 0 && choices.one_in(2)) {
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

LaserCase draw_laser_position(Choices& choices, int most_cells) {
  // Favours the longest side, where a bit mask has no room to spare.
  const auto side = [&](int longest) { return std::min(choices.between(1, 80), longest); };
  Size size{side(laser::max_side), 0};
  size.cols = side(std::min(laser::max_side, most_cells / size.rows));
  if (choices.one_in(2)) std::swap(size.rows, size.cols);

  LaserCase run;
  const LaserLevel& level = run.levels.emplace_back(draw_level(choices, size, {}));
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

}  // namespace beamcheck::fuzz
