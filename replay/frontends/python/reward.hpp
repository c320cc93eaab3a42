#pragma once

#include <span>

#include "beamcheck/verdict.hpp"

namespace beamcheck {

/// From 0 to 1, for the runs of one completion, by the formula in docs/python.md. They must have
/// been judged with a bound setup and `keep_moves`.
double reward_of(std::span<const Verdict> runs);

}  // namespace beamcheck
