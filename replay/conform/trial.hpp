#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/conform/coverage.hpp"
#include "replay/conform/implementation.hpp"

namespace beamcheck::conform {

/// A game on which an implementation fails, at the last move.
struct Counterexample {
  Script script;
  FailureKind fault = FailureKind::mismatch;
  std::vector<json::Document> snapshots = {};  ///< Theirs, from the start on.
  std::string field = "reply";                 ///< With `message`, for any fault but a mismatch.
  std::string message = {};
  std::vector<Script> earlier = {};  ///< Games without which it does not fail.
};

/// Plays a script on an implementation and on the engine, until they disagree. Throws Untestable.
std::optional<Counterexample> try_script(Implementation& theirs, const Scope& scope,
                                         const Script& script, Coverage& coverage);

/// A transcript on which `verify` fails: their snapshots are its claims, and any other fault is a
/// finding.
json::Document transcript_of(const Counterexample& example);

/// A transcript that claims only that the game starts.
json::Document transcript_of(const Script& script);

}  // namespace beamcheck::conform
