#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "replay/transcript/transcript.hpp"

namespace beamcheck {

/// Steps of Laser Reflect, cut from a transcript's text. Their claims are left unparsed.
struct WrittenSteps {
  std::string_view text;  ///< The whole list. It is JSON if each step's claims are.
  std::vector<Step> steps;
};

/// None unless every step has an action as beamcheck writes it, and claims that end with a board.
std::optional<WrittenSteps> find_written_steps(std::string_view transcript);

}  // namespace beamcheck
