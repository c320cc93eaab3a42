#pragma once

#include <string>

#include "replay/check/verdict.hpp"
#include "replay/io/terminal.hpp"

namespace beamcheck {

std::string draw_differences(const std::vector<Difference>& differences,
                             const io::Palette& palette);

/// A mismatch for people: the move, each false field, and the boards side by side.
std::string draw_mismatch(const Mismatch& mismatch, const io::Palette& palette);

}  // namespace beamcheck
