#pragma once

#include "replay/verify/judgement.hpp"

namespace beamcheck {

/// A verdict as `--report json` gives it.
json::Document to_json(const Judgement& verdict);

/// As much of a verdict as the leaderboard reads, from the line that `to_json` gave and the two
/// things that it lacks.
Judgement summary_in(std::string_view line, SharedSetup setup, int levels_solved);

/// Its step, and the first of its differences.
json::Document to_json(const Mismatch& mismatch);

json::Document refusal_counts(const std::map<Refusal, std::size_t>& refused);

}  // namespace beamcheck
