#pragma once

#include <optional>
#include <string>

namespace beamcheck::bench {

/// The beamcheck program of this build, as a shell word.
std::string program();

bool succeeds(const std::string& command);

/// A command's peak resident memory, if it succeeds. GNU time measures it, because a child of this
/// process would start with this process's own peak.
std::optional<double> peak_megabytes(const std::string& command);

}  // namespace beamcheck::bench
