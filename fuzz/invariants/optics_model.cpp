#include "fuzz/invariants/optics_model.hpp"

#include <algorithm>

#include "fuzz/invariants/violation.hpp"

namespace beamcheck::fuzz {
namespace {

Position twin_of(const Picture& pieces, Position warp) {
  const auto position = [cols = pieces.size().cols](std::size_t index) {
    return Position{static_cast<int>(index) / cols, static_cast<int>(index) % cols};
  };
  const Position first = position(glyphs_of(pieces).find('@'));
  return first != warp ? first : position(glyphs_of(pieces).rfind('@'));
}

}  // namespace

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

Walk follow(const Picture& pieces, Ray start) {
  const Size size = pieces.size();
  const Vector first = vector_of(start.heading);
  Position at = start.from;
  Vector direction = first;
  int length = 0;
  for (int steps = 0; steps <= 4 * size.cells(); ++steps) {
    at = moved(at, direction);
    if (!size.contains(at)) return {Fate::left_grid, at, length};
    const char glyph = pieces[at];
    length += glyph == '@' ? 2 : 1;
    if (glyph == '@') at = twin_of(pieces, at);
    if (glyph != '.') direction = bounce(glyph, direction);
    if (direction == Vector{}) return {Fate::absorbed, at, length};
    if (at == start.from && direction == first) return {Fate::loop, at, length};
  }
  throw Violation("a beam took more than four steps for each cell");
}

}  // namespace beamcheck::fuzz
