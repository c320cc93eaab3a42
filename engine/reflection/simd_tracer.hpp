#pragma once

#include <span>
#include <string_view>

#include "engine/reflection/clues.hpp"

namespace beamcheck::reflection {

/// Fires every laser of every board, into as many `clues`. Neighbours of one size are traced
/// together, so a board in a batch costs a small part of one by itself.
void trace(std::span<const Board> boards, std::span<Clues> clues);

/// The instruction set with which this processor traces, such as "AVX2".
std::string_view simd_target();

}  // namespace beamcheck::reflection
