#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "beamcheck/batch.hpp"
#include "beamcheck/laser/game.hpp"
#include "beamcheck/laser/packed_boards.hpp"

namespace beamcheck::laser {

/// A byte of an observation.
enum class Tile : std::uint8_t {
  empty,
  lit,  ///< Empty, and crossed by the beam.
  slash,
  backslash,
  fixed_slash,
  fixed_backslash,
  wall,
  target,
  source_up,
  source_right,
  source_down,
  source_left,
  outside,
};

/// Many games of Laser Reflect that step at once, as `beamcheck/batch.hpp` describes.
///
///     GameBatch batch(boards, {.games = 4096, .seed = 1});
///     batch.observe({.observations = observations, .masks = masks});
///     batch.step(actions, {.observations = observations, .masks = masks, .rewards = rewards});
///
/// The *frame* is the least size that every board of the pool fits. An action is four times a
/// cell's row-major index in the frame, plus 0 to place `/`, 1 to place `\`, 2 to rotate or 3 to
/// remove. An observation has one part, `board`: the tiles of the frame and of a border of one all
/// round it, which shows a source or a target that is outside.
///
/// A wrong argument throws std::invalid_argument and changes nothing. No step allocates.
class GameBatch {
 public:
  /// Deals each game its first episode. No board of the pool may be solved already.
  GameBatch(std::span<const Board> pool, const BatchOptions& options);

  [[nodiscard]] std::size_t size() const { return episodes_.size(); }
  [[nodiscard]] const Spaces& spaces() const { return episodes_.spaces(); }
  [[nodiscard]] Size frame() const { return packed_.frame(); }

  /// The edit that an integer stands for.
  [[nodiscard]] Action action(std::int32_t number) const;

  /// Takes an action in every game.
  void step(std::span<const std::int32_t> actions, const StepBuffers& buffers);

  /// Fills the buffers as the games stand, without a step.
  void observe(const StepBuffers& buffers);

  /// Deals every game its next episode, or with a seed, starts again as a new batch would.
  void reset(std::optional<std::uint64_t> seed = std::nullopt);

  /// Starts an episode of one game on a chosen board of the pool.
  void deal(std::size_t game, std::size_t pick);

  /// Makes one game's episode a copy of another's, to branch a search.
  void copy(std::size_t from, std::size_t to);

  /// Which board of the pool a game's episode began with.
  [[nodiscard]] std::size_t pick(std::size_t game) const;

  /// How many steps a game's episode has had.
  [[nodiscard]] int steps(std::size_t game) const;

  /// A game's board as it stands.
  [[nodiscard]] Board board(std::size_t game) const;

 private:
  /// A cell of the frame, and its index among a game's tiles.
  struct Place {
    std::uint8_t row;
    std::uint8_t col;
    std::uint16_t tile;
  };

  [[nodiscard]] std::size_t tiles_from(std::size_t game) const;
  void load(std::size_t game, std::size_t pick);
  void edit(std::span<const std::int32_t> actions);
  void trace(std::span<std::uint8_t> observations);

  std::vector<Board> pool_;
  beamcheck::detail::Episodes episodes_;
  PackedBoards packed_;
  std::vector<Place> places_;
  std::vector<Tile> pool_tiles_;  // An observation without its beam, for each board of the pool.
  std::vector<Tile> tiles_;       // The same for each game.
  std::vector<std::uint8_t> pool_masks_;
  std::vector<detail::Flip> flips_;
  std::vector<Beam> beams_;
};

}  // namespace beamcheck::laser
