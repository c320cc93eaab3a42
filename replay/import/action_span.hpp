#pragma once

#include <string_view>

namespace beamcheck {

/// The last span of prose that looks like an action or an array of them, whether or not it parses.
/// Empty if there is none. One pass, however the brackets lie.
std::string_view last_action_span(std::string_view text);

}  // namespace beamcheck
