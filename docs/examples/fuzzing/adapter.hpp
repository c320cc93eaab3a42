#pragma once

#include <beamcheck/fuzz.hpp>

#include "tracer.h"

/// Puts the kit's level into the tracer's own terms, and its answer into the kit's.
inline beamcheck::laser::Beam my_trace(const beamcheck::fuzz::LaserLevel& level) {
  const auto& [grid, source, target] = level;
  const beamcheck_level own{grid.size().rows,    grid.size().cols,
                            grid.cells().data(), source.from.row,
                            source.from.col,     static_cast<beamcheck_heading>(source.heading),
                            target.row,          target.col};
  const beamcheck_beam beam = trace_level(&own);
  return {static_cast<beamcheck::laser::BeamEnd>(beam.end), beam.length};
}
