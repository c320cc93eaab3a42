// A format's name on a line, and then any bytes, read as that format.

#include <cstdint>

#include "fuzz/parsers/log_checks.hpp"
#include "fuzz/parsers/thorough.hpp"
#include "replay/formats/log_reader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string input(data, data + size);
  const std::size_t name_end = input.find('\n');
  const beamcheck::LogFormat* format = beamcheck::format_named(input.substr(0, name_end));
  const std::string log = format ? input.substr(name_end + 1) : input;
  beamcheck::fuzz::check_log(log, format);
  // Recognition must survive it too, and is done by the time that the first part comes.
  if (beamcheck::fuzz::is_thorough(log))
    beamcheck::PartStream({beamcheck::Input::bytes(log)}).next();
  return 0;
}
