#pragma once

#include "replay/games/reflection/puzzle_forms.hpp"
#include "replay/text/notes.hpp"
#include "replay/text/values.hpp"

namespace beamcheck {

bool looks_like_puzzle(Element value);

reflection::Clues read_clues(Element value, Notes& notes);
reflection::Board read_warps(Element value, int side);  ///< Onto a blank board.
reflection::IconList read_icons(Element value);
GivenPuzzle read_puzzle(Element value, Notes& notes);

/// Where two puzzles that are not the same first differ, in words.
std::string first_difference_in(const reflection::Puzzle& found, const reflection::Puzzle& right);

json::Document to_json(const reflection::Clues& clues);

/// The warps as `[row, col]` pairs.
json::Document warps_json(const reflection::Board& board);

/// In every form that is known.
json::Document to_json(const PuzzleForms& forms);

}  // namespace beamcheck
