#include "beamcheck/reflection/game.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {

tl::expected<Game, std::string> Game::resume(const Puzzle& puzzle, const Progress& progress) {
  Game game(puzzle);
  if (progress.board.cleared() != game.board_) {
    return tl::unexpected<std::string>("the board must have the puzzle's size and warps");
  }
  if (progress.strikes < 0 || progress.strikes > max_resumed_count) {
    return tl::unexpected("the strikes must be from 0 to " + std::to_string(max_resumed_count));
  }
  game.board_ = progress.board;
  game.strikes_ = progress.strikes;
  for (const Position at : progress.locked) {
    if (game.is_locked(at)) return tl::unexpected(describe(at) + " is locked twice");
    if (!game.apply(Action::hold(at))) return tl::unexpected(describe(at) + " cannot be locked");
  }
  if (progress.phase == Phase::disarmed && game.wrong_edges().size() > 0) {
    return tl::unexpected<std::string>(
        "the phase is disarmed, but the board does not give the clues");
  }
  game.phase_ = progress.phase;
  return game;
}

}  // namespace beamcheck::reflection
