#include "fuzz/invariants/optics.hpp"

#include "engine/laser/test_boards.hpp"
#include "engine/optics/border.hpp"
#include "engine/optics/piece_rules.hpp"
#include "engine/optics/test_view.hpp"
#include "fuzz/invariants/optics_model.hpp"
#include "fuzz/invariants/play.hpp"
#include "fuzz/kit/scenes.hpp"

namespace beamcheck::fuzz {
namespace {

GlyphView view_of(const Picture& pieces) { return {laser::rows_of(pieces)}; }

std::vector<Ray> rays_from_outside(Size size) {
  std::vector<Ray> rays;
  for (const Position at : positions_in_and_around(size)) {
    if (const auto heading = inward(size, at)) rays.push_back({at, *heading});
  }
  require_equal(std::ssize(rays), 2 * (size.rows + size.cols), "the number of ways in");
  return rays;
}

/// The reference tracer, stopped if it would run for ever.
Walk bounded_walk(const GlyphView& view, Ray start) {
  int entries_left = 4 * (view.size().cells() + 2);  // Each ray once, and twice at the two warps.
  return walk(view, start, [&](Position) {
    require(--entries_left >= 0, "a trace ends within four steps for each cell");
  });
}

Walk check_walk(const GlyphView& view, const Picture& pieces, Ray start) {
  const Walk beam = bounded_walk(view, start);
  const Walk expected = follow(pieces, start);
  require(beam.fate == expected.fate && beam.end == expected.end, "a beam ends where it should");
  require_equal(beam.length, expected.length, "a beam's length");
  require(beam.fate != Fate::loop || pieces.size().contains(start.from),
          "a beam from outside never loops");
  return beam;
}

}  // namespace

void check_table() {
  std::string glyphs;
  for (const PieceRule& rule : piece_rules) {
    glyphs += glyph(rule.piece);
    for (const Heading entering : all_headings) {
      const std::optional<Heading> leaving = deflect(rule.piece, entering);
      if ((leaving ? vector_of(*leaving) : Vector{}) != bounce(rule.glyph, vector_of(entering))) {
        throw Violation(fmt::format("{} is wrong for heading {}", rule.glyph, name(entering)));
      }
    }
  }
  require_equal(glyphs, "./\\|-#OL7JF@", "the list of pieces");
}

Walk check_beam(const Picture& pieces, Ray start) {
  return check_walk(view_of(pieces), pieces, start);
}

void check_termination(const Picture& pieces) {
  const GlyphView view = view_of(pieces);
  for (const Ray start : rays_from_outside(pieces.size())) check_walk(view, pieces, start);
  for_each_position(pieces.size(), [&](Position at) {
    for (const Heading heading : all_headings) check_walk(view, pieces, {at, heading});
  });
}

void check_reversibility(const Picture& pieces) {
  const GlyphView view = view_of(pieces);
  for (const Ray start : rays_from_outside(pieces.size())) {
    const Walk out = bounded_walk(view, start);
    if (out.fate == Fate::absorbed) continue;
    const Walk back = bounded_walk(view, {out.end, inward(pieces.size(), out.end).value()});
    require(back == Walk{Fate::left_grid, start.from, out.length}, "a beam can be sent back");
    require(out.end != start.from || out.length % 2 == 1, "a returning beam has an odd length");
  }
}

void check_symmetry(const Picture& pieces) {
  const Size size = pieces.size();
  const GlyphView view = view_of(pieces);
  for (const Flip flip : {Flip::left_right, Flip::diagonal}) {
    const GlyphView image = view_of(flipped(flip, pieces));
    for (const Ray start : rays_from_outside(size)) {
      Walk expected = bounded_walk(view, start);
      expected.end = flipped(flip, size, expected.end);
      require(bounded_walk(image, flipped(flip, size, start)) == expected,
              "flipping a board flips its beams");
    }
  }
}

}  // namespace beamcheck::fuzz
