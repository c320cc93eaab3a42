#pragma once

#include <string>

// Only declared, which spares each target the JSON libraries' headers.
namespace beamcheck {
struct LogFormat;
}

namespace beamcheck::fuzz {

/// Reads any bytes as a log, and aborts unless, for each of its transcripts:
/// - the verdict can be reported and every state drawn, safely for a terminal;
/// - its levels or puzzle can be written and read back;
/// - what `record` writes has no false claim, and is written the same way again;
/// - one claim changed in that recording is caught, at its step and field.
void check_log(const std::string& bytes, const LogFormat* format = nullptr);

}  // namespace beamcheck::fuzz
