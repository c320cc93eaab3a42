#pragma once

#include <array>
#include <string>

#include "replay/text/descriptor.hpp"

namespace beamcheck::conform {

/// Turns a newly forked process into the reaper of a shell command, which it runs on `streams`.
/// When the command ends or `lifeline` closes, the reaper kills all that the command started, and
/// exits with its status as a shell would give it. The system closes the lifeline however its
/// holder dies, so nothing is left running even after a SIGKILL.
[[noreturn]] void run_reaper(const std::string& command, std::array<io::Descriptor, 3>& streams,
                             const io::Descriptor& lifeline);

inline constexpr int status_not_executable = 126;
inline constexpr int status_not_found = 127;
inline constexpr int status_of_signals = 128;  ///< Plus the signal's number.

}  // namespace beamcheck::conform
