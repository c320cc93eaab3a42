#pragma once

#include "replay/check/verdict.hpp"

namespace beamcheck {

/// A verdict as `--report json` gives it.
json::Document to_json(const Verdict& verdict);

}  // namespace beamcheck
