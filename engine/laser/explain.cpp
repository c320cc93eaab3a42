#include <fmt/format.h>

#include "beamcheck/laser/game.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/wording.hpp"

namespace beamcheck::laser {
namespace {

std::string attempt(const Action& action) {
  const std::string at = describe(action.at);
  switch (action.type) {
    case Action::Type::place:
      return fmt::format("place {} at {}", static_cast<char>(action.mirror), at);
    case Action::Type::rotate: return fmt::format("rotate at {}", at);
    case Action::Type::remove: return fmt::format("remove at {}", at);
    case Action::Type::next_level: break;
  }
  return "go to the next level";
}

std::string_view shortfall(BeamEnd end) {
  if (end == BeamEnd::wall) return "stops at a wall";
  return end == BeamEnd::loop ? "runs in a loop" : "leaves the grid";
}

/// For the refusals that depend on what the cell holds.
std::string_view remedy(Refusal refusal, Cell cell) {
  if (refusal == Refusal::fixed_mirror) {
    return "It cannot be changed: steer the beam onto it or around it with mirrors of your own";
  }
  if (refusal == Refusal::occupied) return "Use rotate to flip it, or remove to clear it";
  if (refusal != Refusal::no_mirror) return "Mirrors go on empty cells only";
  return cell == Cell::empty ? "Use place to put a mirror there first"
                             : "Only a mirror that you placed can be rotated or removed";
}

/// What is there, and what would work.
std::string reason(const Game& game, const Action& action, Refusal refusal) {
  const Board& board = game.board();
  switch (refusal) {
    case Refusal::malformed_action:
      return "the action is malformed. Use place (with row, col and orientation), rotate or remove "
             "(with row and col), or next_level";
    case Refusal::game_over:
      return fmt::format("the run is finished, with a score of {}. Start a new run to play again",
                         game.score());
    case Refusal::not_solved:
      return fmt::format("the beam {}. Steer it to the target at {} first",
                         shortfall(game.beam().end), describe(board.target()));
    case Refusal::level_solved: return "the level is already solved. Use next_level to go on";
    default: break;
  }
  if (!board.size().contains(action.at)) {
    return fmt::format("that is outside the grid. Choose from {}", describe(board.size()));
  }
  const Cell cell = board[action.at];
  return fmt::format("the cell holds {}. {}", describe(cell), remedy(refusal, cell));
}

}  // namespace

std::string Game::explain(const Action& action, Refusal refusal) const {
  const std::string tried = refusal == Refusal::malformed_action ? "do that" : attempt(action);
  return fmt::format("Cannot {}: {}.", tried, reason(*this, action, refusal));
}

}  // namespace beamcheck::laser
