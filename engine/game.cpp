#include "beamcheck/game.hpp"

namespace beamcheck {

std::string_view name(Refusal refusal) {
  switch (refusal) {
    case Refusal::malformed_action: return "malformed_action";
    case Refusal::game_over: return "game_over";
    case Refusal::not_solved: return "not_solved";
    case Refusal::level_solved: return "level_solved";
    case Refusal::out_of_bounds: return "out_of_bounds";
    case Refusal::fixed_mirror: return "fixed_mirror";
    case Refusal::wall: return "wall";
    case Refusal::target: return "target";
    case Refusal::source: return "source";
    case Refusal::occupied: return "occupied";
    case Refusal::no_mirror: return "no_mirror";
    case Refusal::warp: return "warp";
    case Refusal::locked: return "locked";
  }
  return {};
}

}  // namespace beamcheck
