#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "beamcheck/reflection/edgework.hpp"
#include "beamcheck/reflection/generator.hpp"
#include "beamcheck/reflection/puzzle.hpp"
#include "replay/games/finding.hpp"

namespace beamcheck {

/// A Reflection puzzle, with whatever else is known of it.
struct PuzzleForms {
  reflection::Puzzle puzzle;
  std::optional<reflection::Board> answer = {};
  std::optional<reflection::Edgework> edgework = {};
  std::optional<std::string> seed_code = {};
};

/// The forms in which a file gives a puzzle: each is valid, but they may disagree.
struct GivenPuzzle {
  std::optional<reflection::Board> board;
  std::optional<reflection::Clues> clues;
  std::optional<reflection::Board> warps;  ///< On a blank board.
  std::optional<reflection::IconList> icons;
  std::optional<reflection::Edgework> edgework;
  std::optional<std::string> seed_code;
  std::optional<reflection::Board> seed_code_board;  ///< By the seed code, not mirrored.
};

struct SettledPuzzle {
  PuzzleForms forms;
  std::vector<Finding> disagreements;
};

/// Decides what the puzzle is, given at least a board, a seed code or clues.
SettledPuzzle settle(const GivenPuzzle& given);

/// The answer's seed code, mirrored as the module would; none if it has none.
std::optional<std::string> seed_code_of(const reflection::Board& answer,
                                        const std::optional<reflection::Edgework>& edgework);

/// A generated puzzle, in all its forms.
PuzzleForms forms_of(const reflection::Generated& generated);

/// The first puzzle that `generate` makes from this seed, as the module would.
PuzzleForms puzzle_for_seed(std::uint64_t seed);

}  // namespace beamcheck
