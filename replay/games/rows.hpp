#pragma once

#include <string>
#include <vector>

#include "replay/text/values.hpp"

namespace beamcheck {

/// A board as someone wrote it, which need not be a rectangle of glyphs.
using Rows = std::vector<std::string>;

/// The items of a list, as text.
Rows rows_in(const json::Document& board);

/// Where two boards first differ, in words, such as `row 2, column 3 has "/", not "."`.
std::string first_difference(const Rows& found, const Rows& right);

}  // namespace beamcheck
