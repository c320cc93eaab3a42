#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "beamcheck/reflection/board.hpp"

namespace beamcheck::reflection {

/// Board Game Arena's spelling of a board, in UTF-8, or why it has none. A board with `J` or `F` is
/// spelt as its mirror image; with `prefer_mirrored`, so is one with no triangle.
tl::expected<std::string, std::string> encode_seed_code(const Board& board,
                                                        bool prefer_mirrored = false);

/// The board that a code spells, not mirrored, or what is wrong with the code and where.
tl::expected<Board, std::string> decode_seed_code(std::string_view code);

}  // namespace beamcheck::reflection
