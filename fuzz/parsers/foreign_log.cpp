// Any bytes, read as the log format that BEAMCHECK_FUZZ_FORMAT names.

#include <cstdint>

#include "fuzz/parsers/log_checks.hpp"

namespace beamcheck {
extern const LogFormat BEAMCHECK_FUZZ_FORMAT;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  beamcheck::fuzz::check_log(std::string(data, data + size), &beamcheck::BEAMCHECK_FUZZ_FORMAT);
  return 0;
}
