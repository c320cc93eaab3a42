#pragma once

#include "beamcheck/laser/game.hpp"
#include "replay/text/matcher.hpp"

namespace beamcheck {

[[gnu::always_inline]] inline bool take_cell(json::Matcher& text, Position& at) {
  return text.take_spaced(R"("row":)") && text.take_integer(at.row) && text.take_spaced(",") &&
         text.take_spaced(R"("col":)") && text.take_integer(at.col);
}

/// Takes an action that is spelt as beamcheck writes it, with the same keys in the same order.
[[gnu::always_inline]] inline bool take_action(json::Matcher& text, laser::Action& action) {
  using Type = laser::Action::Type;
  action = laser::Action::next_level();
  if (!text.take_spaced(R"({"type":)")) return false;
  if (text.take_spaced(R"("place",)")) {
    action.type = Type::place;
    if (!take_cell(text, action.at) || !text.take_spaced(",") ||
        !text.take_spaced(R"("orientation":)"))
      return false;
    if (text.take(R"("/"})")) return true;
    action.mirror = laser::Mirror::backslash;
    return text.take(R"("\\"})");
  }
  if (text.take(R"("next_level"})")) return true;
  const bool rotates = text.take_spaced(R"("rotate",)");
  action.type = rotates ? Type::rotate : Type::remove;
  return (rotates || text.take_spaced(R"("remove",)")) && take_cell(text, action.at) &&
         text.take("}");
}

}  // namespace beamcheck
