#pragma once

#include "replay/json/document.hpp"
#include "replay/transcript/game_kind.hpp"

namespace beamcheck::serve {

/// All that a player must know: `goal`, `scoring`, `rules` and `actionSchema`.
const json::Document& spec_of(GameKind game);

}  // namespace beamcheck::serve
