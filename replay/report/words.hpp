#pragma once

#include <string>

#include "engine/wording.hpp"
#include "replay/verify/judgement.hpp"

namespace beamcheck {

/// For an id or an agent in a line of text.
inline constexpr std::size_t longest_name = 80;

/// "runs.jsonl:3 (run-17, my-model)", safe to print.
std::string title_of(const Judgement& verdict);

}  // namespace beamcheck
