#include "adapter.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return beamcheck::fuzz::run(beamcheck::fuzz::laser_tracer(my_trace), data, size);
}
