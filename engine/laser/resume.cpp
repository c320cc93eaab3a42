#include <algorithm>

#include "beamcheck/laser/game.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/wording.hpp"

namespace beamcheck::laser {
namespace {

/// Puts the player's mirrors in `glyphs` on a level's board, and counts them.
tl::expected<int, std::string> restore_mirrors(Board& board, const Picture& glyphs) {
  if (glyphs.size() != board.size()) {
    return tl::unexpected("the board must have the level's " + describe(board.size()));
  }
  int mirrors = 0;
  std::optional<Position> altered;
  for_each_position(board.size(), [&](Position at) {
    const auto cell = static_cast<Cell>(glyphs[at]);
    if (board[at] == Cell::empty && is_players_mirror(cell)) {
      board.set(at, cell);
      ++mirrors;
    }
    if (cell != board[at] && !altered) altered = at;
  });
  if (!altered) return mirrors;
  return tl::unexpected("the board has " + describe_byte(glyphs[*altered]) + " at " +
                        describe(*altered) + ", where the level has " +
                        describe_byte(glyph(board[*altered])));
}

std::optional<std::string> fault_in_counts(const Progress& progress, int mirrors) {
  const auto [least, most] = std::minmax(progress.edits, progress.score);
  if (least < 0 || most > max_resumed_count) {
    return "the edits and the score must be from 0 to " + std::to_string(max_resumed_count);
  }
  if (progress.edits < mirrors || (progress.edits == 1 && mirrors == 0)) {
    return counted(progress.edits, "edit") + " cannot leave " + counted(mirrors, "mirror");
  }
  const int earlier = progress.score - (progress.phase == Phase::playing ? 0 : progress.edits);
  if (earlier < 0 || (progress.level == 0 && earlier > 0)) {
    return "the score is not the sum of the edits on solved levels";
  }
  return std::nullopt;
}

}  // namespace

tl::expected<Game, std::string> Game::resume(const Levels& levels, const Progress& progress) {
  Game game(levels);
  const int last = game.level_count() - 1;
  if (progress.level < 0 || progress.level > last) {
    return tl::unexpected("the level must be from 0 to " + std::to_string(last));
  }
  if (progress.phase == Phase::finished && progress.level != last) {
    return tl::unexpected<std::string>("a run is finished only on its last level");
  }
  Board& board = game.boards_[progress.level];
  if (progress.edits > 0 && board.trace().end == BeamEnd::target) {
    return tl::unexpected<std::string>("a level that loads solved takes no edits");
  }
  const auto mirrors = restore_mirrors(board, progress.glyphs);
  if (!mirrors) return tl::unexpected(mirrors.error());
  game.beam_ = board.trace();
  if ((game.beam_.end == BeamEnd::target) == (progress.phase == Phase::playing)) {
    return tl::unexpected<std::string>(
        "the phase is playing exactly when the beam misses the target");
  }
  if (const auto fault = fault_in_counts(progress, *mirrors)) return tl::unexpected(*fault);
  game.level_ = progress.level;
  game.edits_ = progress.edits;
  game.score_ = progress.score;
  game.phase_ = progress.phase;
  return game;
}

}  // namespace beamcheck::laser
