#pragma once

#include "replay/reconstruct/runs.hpp"
#include "replay/transcript/transcript.hpp"

namespace beamcheck {

/// Works out a run's steps from its calls, and gives them to a transcript that has its setup.
/// `setup_findings` are by call. Sets the transcript's problem if no reading explains the replies
/// and yet the log may only lack some moves.
void find_steps(LoggedRun& run, std::span<const Finding> setup_findings, const Dialect& dialect,
                Transcript& transcript);

/// Whether it has a finding or a false claim.
bool has_fault(const Transcript& transcript);

}  // namespace beamcheck
