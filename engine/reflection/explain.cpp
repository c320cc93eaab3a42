#include <fmt/format.h>

#include "beamcheck/reflection/game.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {
namespace {

std::string what_was_tried(const Action& action) {
  switch (action.type) {
    case Action::Type::tap: return fmt::format("tap at {}", describe(action.at));
    case Action::Type::hold: return fmt::format("hold at {}", describe(action.at));
    case Action::Type::probe:
      return action.edge.fits(max_side) ? "probe " + name(action.edge) : "probe that edge";
    case Action::Type::submit: return "submit";
    case Action::Type::reset: break;
  }
  return "reset";
}

/// Such as "TA to TD, BA to BD, L1 to L4, R1 to R4".
std::string edge_ranges(int board_side) {
  std::string ranges;
  for (const Side side : all_sides) {
    ranges += fmt::format("{}{} to {}", ranges.empty() ? "" : ", ", name(Edge{side, 0}),
                          name(Edge{side, board_side - 1}));
  }
  return ranges;
}

/// What is there, and what would work.
std::string why_refused(const Board& board, const Action& action, Refusal refusal) {
  switch (refusal) {
    case Refusal::malformed_action:
      return "the action is malformed. Use tap (with row, col and a digit from 0 to 9), hold (with "
             "row and col), probe (with an edge such as \"TA\"), submit or reset";
    case Refusal::game_over:
      return "the module is disarmed. Only probe still works; start a new game to play again";
    case Refusal::warp: return "the cell holds a warp, which never changes. Choose another cell";
    case Refusal::locked: return "the cell is locked. Use hold to unlock it first";
    default: break;
  }
  if (action.type == Action::Type::probe) {
    return fmt::format("the board has no such edge. Choose from {}", edge_ranges(board.side()));
  }
  return fmt::format("that is outside the board. Choose from {}", describe(board.size()));
}

}  // namespace

std::string Game::explain(const Action& action, Refusal refusal) const {
  const std::string tried =
      refusal == Refusal::malformed_action ? "do that" : what_was_tried(action);
  return fmt::format("Cannot {}: {}.", tried, why_refused(board_, action, refusal));
}

}  // namespace beamcheck::reflection
