#pragma once

#include "beamcheck/laser/level.hpp"
#include "replay/text/notes.hpp"
#include "replay/text/values.hpp"

namespace beamcheck {

bool looks_like_level(Element value);

Ray read_source(Element value, Notes& notes);
Position read_target(Element value, Notes& notes);
laser::Level read_level(Element value, Notes& notes);
/// Throws ReadError unless a run may have so many.
void check_level_count(std::size_t count);
laser::Levels read_levels(Element value, Notes& notes);

/// Where two lists of levels that are not the same first differ, in words.
std::string first_difference_in(const laser::Levels& found, const laser::Levels& right);

/// With `T` and `S` drawn in.
json::Document to_json(const laser::Level& level);
json::Document to_json(const laser::Levels& levels);

}  // namespace beamcheck
