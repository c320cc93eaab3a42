#pragma once

#include "replay/verify/judgement.hpp"

namespace beamcheck {

/// A verdict as `--report json` gives it.
json::Document to_json(const Judgement& verdict);

/// For a run on a setup that an option binds, `levels` equals `whole`: no prefix needs matching.
SetupIds setup_ids_of(const Judgement& verdict);

/// The par of a complete run.
int par_of(const Judgement& verdict);

/// Its step, and the first of its differences.
json::Document to_json(const Mismatch& mismatch);

json::Document refusal_counts(const std::map<Refusal, std::size_t>& refused);

}  // namespace beamcheck
