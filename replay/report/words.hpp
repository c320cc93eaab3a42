#pragma once

#include <string>
#include <string_view>

#include "replay/check/verdict.hpp"

namespace beamcheck {

/// "1 step", "2 steps".
std::string counted(std::size_t count, std::string_view noun);

/// "runs.jsonl:3 (run-17, my-model)", safe to print.
std::string title_of(const Verdict& verdict);

}  // namespace beamcheck
