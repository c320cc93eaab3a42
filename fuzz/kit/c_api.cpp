#include <fmt/format.h>

#include "beamcheck/fuzz.h"
#include "beamcheck/fuzz.hpp"
#include "engine/reflection/edges.hpp"

namespace beamcheck::fuzz {
namespace {

// The header's enumerators are in the engine's order.
static_assert(static_cast<int>(Heading::left) == BEAMCHECK_LEFT);
static_assert(static_cast<int>(laser::BeamEnd::loop) == BEAMCHECK_LOOP);
static_assert(static_cast<int>(reflection::Colour::ash) == BEAMCHECK_ASH);

Support support_from(const beamcheck_support* given) {
  Support support;
  if (given == nullptr) return support;
  if (given->least_side != 0) support.least_side = given->least_side;
  if (given->most_side != 0) support.most_side = given->most_side;
  if (given->pieces != nullptr) support.pieces = given->pieces;
  if (given->no_warps != 0) support.warps = 0;
  if (given->always_warps != 0) support.warps = 2;
  support.inside_sources = given->no_inside_sources == 0;
  return support;
}

/// C lets a tracer return any number, and a narrower type could turn a wrong one into the right
/// one.
int in_range(int number, int most, const char* what) {
  if (number >= 0 && number <= most) return number;
  throw Violation(fmt::format("the tracer gives {} as the {}", number, what));
}

}  // namespace
}  // namespace beamcheck::fuzz

int beamcheck_fuzz_laser_tracer(beamcheck_beam (*trace)(const beamcheck_level*),
                                const beamcheck_support* support, const uint8_t* data,
                                size_t size) {
  using namespace beamcheck;
  const auto theirs = [trace](const fuzz::LaserLevel& level) {
    const auto& [grid, source, target] = level;
    const beamcheck_level given{grid.size().rows,    grid.size().cols,
                                grid.cells().data(), source.from.row,
                                source.from.col,     static_cast<beamcheck_heading>(source.heading),
                                target.row,          target.col};
    const beamcheck_beam beam = trace(&given);
    return laser::Beam{static_cast<laser::BeamEnd>(fuzz::in_range(beam.end, BEAMCHECK_LOOP, "end")),
                       beam.length};
  };
  return fuzz::run(fuzz::laser_tracer(theirs, fuzz::support_from(support)), data, size);
}

int beamcheck_fuzz_reflection_tracer(beamcheck_clue (*trace)(const beamcheck_probe*),
                                     const beamcheck_support* support, const uint8_t* data,
                                     size_t size) {
  using namespace beamcheck;
  using reflection::Clue;
  const auto theirs = [trace](const Picture& board, reflection::Edge edge) {
    const auto [from, heading] = laser_from(edge, board.size().rows);
    const beamcheck_probe given{board.size().rows, board.cells().data(), from.row, from.col,
                                static_cast<beamcheck_heading>(heading)};
    const beamcheck_clue clue = trace(&given);
    return Clue(
        static_cast<reflection::Colour>(fuzz::in_range(clue.colour, BEAMCHECK_ASH, "colour")),
        fuzz::in_range(clue.length, Clue::max_length, "length"));
  };
  return fuzz::run(fuzz::reflection_tracer(theirs, fuzz::support_from(support)), data, size);
}
