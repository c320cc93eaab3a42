#pragma once

#include <cstddef>
#include <cstdlib>

namespace beamcheck::bench {

/// BEAMCHECK_BENCH_QUICK shrinks every sample, for a run that only shows that the benchmarks work.
inline std::size_t sample_size(std::size_t full) {
  return std::getenv("BEAMCHECK_BENCH_QUICK") == nullptr ? full : full / 40;
}

}  // namespace beamcheck::bench
