#pragma once

#include <string>

#include "replay/text/terminal.hpp"
#include "replay/verify/judgement.hpp"

namespace beamcheck {

/// The step that a reader most needs to see: the mismatch, or else the last.
std::size_t focus_of(const Judgement& verdict);

std::string draw_differences(const std::vector<Difference>& differences,
                             const io::Palette& palette);

std::string draw_later_mismatch(const LaterMismatch& later);

/// A mismatch for people: the move, each false field, and the boards side by side.
std::string draw_mismatch(const Mismatch& mismatch, const io::Palette& palette);

}  // namespace beamcheck
