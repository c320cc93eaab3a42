// Any bytes, as a log in whichever format they seem to be.

#include <cstdint>

#include "fuzz/parsers/log_checks.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  beamcheck::fuzz::check_log(std::string(data, data + size));
  return 0;
}
