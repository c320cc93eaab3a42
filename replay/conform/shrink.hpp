#pragma once

#include "replay/conform/trial.hpp"
#include "replay/text/notes.hpp"

namespace beamcheck::conform {

/// The simplest game found that fails in the same way, within about so much `work`. If it fails
/// only after others, those of `history` that it needs come with it.
Counterexample shrink(Counterexample example, std::vector<Script> history, Implementation& theirs,
                      const Scope& scope, int work, Notes& notes);

}  // namespace beamcheck::conform
