#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "beamcheck/batch.hpp"
#include "beamcheck/reflection/game.hpp"

namespace beamcheck::reflection {

/// Many games of Reflection that step at once, as `beamcheck/batch.hpp` describes.
///
///     GameBatch batch(puzzles, {.games = 4096, .seed = 1});
///     batch.step(actions, {.observations = observations, .masks = masks, .rewards = rewards});
///
/// The *frame* is the largest board of the pool. The actions are numbered in the order of
/// `Game::legal_actions` on the frame: each cell's ten taps and its hold, the probes, submit,
/// reset. An observation has these parts, and never the answer:
///
/// - `cells`: each cell's `Piece`, plus `locked_cell` if it is locked. `no_cell` is beyond a board.
/// - `beam`: 1 on each cell that the laser entered, if the last step was an accepted probe.
/// - `probe`: that probe's edge, numbered from 1, and its clue; or zeros.
/// - `wrong`: 1 for each edge that missed its clue, if the last step was a submit.
/// - `clues`: each edge's clue, or zeros for an edge that the board lacks.
/// - `icons`: how many there are of each icon, by digit, or zeros if the puzzle has no list.
///
/// A clue is three bytes: its `Colour`, numbered from 1, and its length, the low byte first.
///
/// A wrong argument throws std::invalid_argument and changes nothing. No step allocates.
class GameBatch {
 public:
  static constexpr std::uint8_t no_cell = 12;
  static constexpr std::uint8_t locked_cell = 16;

  /// Deals each game its first episode.
  GameBatch(std::span<const Puzzle> pool, const BatchOptions& options);

  [[nodiscard]] std::size_t size() const { return episodes_.size(); }
  [[nodiscard]] const Spaces& spaces() const { return episodes_.spaces(); }
  [[nodiscard]] Size frame() const { return {side_, side_}; }

  /// The action that an integer stands for.
  [[nodiscard]] Action action(std::int32_t number) const;

  /// Takes an action in every game.
  void step(std::span<const std::int32_t> actions, const StepBuffers& buffers);

  /// Fills the buffers as the games stand, without a step.
  void observe(const StepBuffers& buffers);

  /// Deals every game its next episode, or with a seed, starts again as a new batch would.
  void reset(std::optional<std::uint64_t> seed = std::nullopt);

  /// Starts an episode of one game on a chosen puzzle of the pool.
  void deal(std::size_t game, std::size_t pick);

  /// Makes one game's episode a copy of another's, to branch a search.
  void copy(std::size_t from, std::size_t to);

  /// Which puzzle of the pool a game is playing.
  [[nodiscard]] std::size_t pick(std::size_t game) const;

  /// How many steps a game's episode has had.
  [[nodiscard]] int steps(std::size_t game) const;

  /// A game's board as it stands.
  [[nodiscard]] Board board(std::size_t game) const;

 private:
  /// An action, as the loop over the games wants it.
  struct alignas(4) Move {
    std::uint8_t cell;  // Its index in the frame, or 0.
    std::uint8_t kind;  // A tap's digit, or one of the kinds that follow the digits.
    bool is_on_cell;
    bool is_probe;
  };

  [[nodiscard]] std::size_t cells_from(std::size_t game) const { return game * side_ * side_; }
  [[nodiscard]] Board board_of(std::size_t game) const;
  void load(std::size_t game, std::size_t pick);
  void clear(std::size_t game);
  std::span<const std::uint32_t> touch_cells(std::span<const std::int32_t> actions);
  void submit(std::span<const std::uint32_t> games);
  void write_observations(std::span<std::uint8_t> observations);
  void write_probes(std::span<const std::uint32_t> games,
                    std::span<std::uint8_t> observations) const;

  std::vector<Puzzle> pool_;
  int side_;
  beamcheck::detail::Episodes episodes_;
  std::vector<Action> actions_;
  std::vector<Move> moves_;
  std::vector<std::uint8_t> first_observations_;  // For each puzzle of the pool.
  std::vector<std::uint8_t> first_masks_;         // Likewise.
  std::vector<std::uint8_t> cells_;               // For each game, as its observation has them.
  std::vector<std::int32_t> last_actions_;
  std::vector<std::uint64_t> wrong_edges_;  // Of each game's last submit, by the frame's order.
  std::vector<std::uint32_t> listed_;       // Room for lists of games.
};

}  // namespace beamcheck::reflection
