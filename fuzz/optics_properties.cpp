#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "engine/optics/reference_tracer.hpp"
#include "engine/optics/test_view.hpp"
#include "fuzz/generators.hpp"

namespace beamcheck::fuzz {
namespace {

/// A direction, as rows down and columns right.
using Vector = Position;

/// What a piece does to a direction, from its shape alone and not from the engine's table.
Vector bounce(char glyph, Vector in) {
  const Vector back{-in.row, -in.col};
  const Vector off_slash{-in.col, -in.row};
  const Vector off_backslash{in.col, in.row};
  // A triangle's slope faces away from its right angle; its other two sides send a beam back.
  const auto triangle = [&](Vector corner, Vector off_slope) {
    return in.row * corner.row + in.col * corner.col > 0 ? off_slope : back;
  };
  switch (glyph) {
    case '/': return off_slash;
    case '\\': return off_backslash;
    case '|': return {in.row, -in.col};
    case '-': return {-in.row, in.col};
    case '#': return back;
    case 'O': return {0, 0};
    case 'L': return triangle({1, -1}, off_backslash);
    case '7': return triangle({-1, 1}, off_backslash);
    case 'J': return triangle({1, 1}, off_slash);
    case 'F': return triangle({-1, -1}, off_slash);
    default: return in;
  }
}

GlyphView empty_view(Size size) {
  return {std::vector<std::string>(size.rows, std::string(size.cols, '.'))};
}

/// Pieces that absorb nothing, with two warps or none.
GlyphView any_lossless_view() {
  const Size size{*between(1, 8), *between(1, 8)};
  GlyphView view = empty_view(size);
  for (std::string& row : view.rows) {
    for (char& cell : row) cell = *rc::gen::elementOf(std::string("..../\\|-#L7JF"));
  }
  const Position warp = any_position(size);
  const Position twin = any_position(size);
  if (warp != twin) view.rows[warp.row][warp.col] = view.rows[twin.row][twin.col] = '@';
  return view;
}

Ray entering_towards(Size size, Position at, Heading heading) {
  while (size.contains(at)) at = neighbour(at, opposite(heading));
  return {at, heading};
}

TEST(Optics, TheTableFollowsFromTheShapes) {
  std::string glyphs;
  for (const PieceRule& rule : piece_rules) {
    glyphs += rule.glyph;
    for (const Heading entering : all_headings) {
      const std::optional<Heading> leaving = deflect(rule.piece, entering);
      EXPECT_EQ(leaving ? neighbour({}, *leaving) : Vector{},
                bounce(rule.glyph, neighbour({}, entering)))
          << rule.glyph << ' ' << name(entering);
    }
  }
  EXPECT_EQ(glyphs, "./\\|-#OL7JF@");
}

RC_GTEST_PROP(Optics, ALonePieceSendsTheBeamWhereItsShapeSays, ()) {
  const Size size{*between(1, 12), *between(1, 12)};
  const Position at = any_position(size);
  const Heading heading = any_heading();
  const char glyph = *rc::gen::elementOf(std::string("./\\|-#OL7JF"));
  GlyphView view = empty_view(size);
  view.rows[at.row][at.col] = glyph;

  const Vector out = bounce(glyph, neighbour({}, heading));
  Position end = at;
  while (out != Vector{} && size.contains(end)) end = {end.row + out.row, end.col + out.col};
  RC_ASSERT(walk(view, entering_towards(size, at, heading)).end == end);
}

RC_GTEST_PROP(Optics, ABeamFromOutsideLeavesAndCanBeSentBack, ()) {
  const GlyphView view = any_lossless_view();
  const Position towards = any_position(view.size());
  const Ray start = entering_towards(view.size(), towards, any_heading());
  const Walk out = walk(view, start);
  RC_ASSERT(out.fate == Fate::left_grid);
  const Walk back = walk(view, {out.end, inward(view.size(), out.end).value()});
  RC_ASSERT(back == (Walk{Fate::left_grid, start.from, out.length}));
}

RC_GTEST_PROP(Optics, ABeamThatIsShutInLoops, ()) {
  GlyphView view = any_lossless_view();
  const Position inside = any_position(view.size());
  for (std::string& row : view.rows) row = std::string(1, '#').append(row).append(1, '#');
  const std::string lid(view.rows.front().size(), '#');
  view.rows.insert(view.rows.begin(), lid);
  view.rows.push_back(lid);

  int entries_left = 4 * view.size().cells() + 8;  // Each ray once, and twice at a warp.
  const Ray start{{inside.row + 1, inside.col + 1}, any_heading()};
  RC_ASSERT(walk(view, start, [&](Position) { RC_ASSERT(--entries_left >= 0); }).fate ==
            Fate::loop);
}

}  // namespace
}  // namespace beamcheck::fuzz
