#pragma once

#include <functional>
#include <string>
#include <vector>

#include "replay/frontends/cli/results.hpp"

// What the commands that work on setups, and not on moves, have in common.

namespace beamcheck::cli {

using SetupWork = std::function<Result(const SharedSetup&, const std::string& place)>;

/// Does `work` on each setup that the inputs hold, and tells it where that is.
void add_each_setup(Results& results, const Inputs& inputs, const SetupWork& work);

/// The result of a setup that gave no output.
Result gap(Status status, std::string_view place, std::string_view why);

/// Reads an argument: players' shorthand, or JSON. Throws Failure.
reflection::Edgework parse_edgework_argument(const std::string& word);

/// A warning, if this is a puzzle whose seed code Board Game Arena would refuse.
std::vector<std::string> seed_code_warnings(const Setup& setup);

}  // namespace beamcheck::cli
