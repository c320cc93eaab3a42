#pragma once

// Cases as native transcripts, which `beamcheck show` draws.

#include <string>
#include <string_view>

#include "fuzz/invariants/cases.hpp"

namespace beamcheck::fuzz {

std::string json_of(const Picture& picture);
std::string json_of(const laser::Action& action);
std::string json_of(const reflection::Action& action);

/// A violation, if there is one, goes under a key of its own.
std::string json_of(const LaserCase& run, std::string_view violation = {});
std::string json_of(const ReflectionCase& run, std::string_view violation = {});

}  // namespace beamcheck::fuzz
