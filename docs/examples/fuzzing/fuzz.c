#include "tracer.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return beamcheck_fuzz_laser_tracer(trace_level, NULL, data, size);
}
