#pragma once

#include <string>

#include "replay/io/terminal.hpp"
#include "replay/transcript/session.hpp"

namespace beamcheck {

/// A session's present state for people: the last move and what came of it, then the board.
std::string draw_state(const Session& session, const io::Palette& palette);

}  // namespace beamcheck
