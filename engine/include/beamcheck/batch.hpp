#pragma once

// What the batches of both games share: `laser::GameBatch` and `reflection::GameBatch`.
//
// A batch plays many games at once, on integer actions. An episode is one level or puzzle from a
// pool. It terminates when it is solved, and is truncated at a limit of steps. The step after that
// ignores the game's action and deals its next episode, so the last state can always be seen.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "beamcheck/game.hpp"
#include "beamcheck/geometry.hpp"

namespace beamcheck {

/// A rectangle of bytes in an observation, in row-major order.
struct ObservationPart {
  std::string_view name;
  int offset = 0;
  Size size;
  std::uint8_t highest = 0;  ///< No byte of it is greater.
};

/// What a batch takes and gives for each game.
struct Spaces {
  int actions = 0;  ///< The actions are the integers from 0 to one less.
  int observation_bytes = 0;
  std::vector<ObservationPart> parts;  ///< In order, and with no gaps.
};

/// A step earns one of these, or 0 if it deals an episode.
struct Rewards {
  float solved = 1;
  float accepted = -0.01F;
  float refused = -0.02F;
  float strike = -0.1F;  ///< A wrong submission in Reflection.
};

struct BatchOptions {
  std::size_t games = 1;

  /// What a game is dealt depends on nothing but the seed, the game's number and how many episodes
  /// it has had. Games are numbered from `first_game`, so two batches can share out a larger one.
  std::uint64_t seed = 0;
  std::uint64_t first_game = 0;

  int step_limit = 100;  ///< Refused actions count.
  Rewards rewards = {};
};

/// Where a step writes its results, game after game. Leave out any that you do not want, and the
/// work of filling it is saved.
struct StepBuffers {
  std::span<std::uint8_t> observations = {};  ///< `Spaces::observation_bytes` for each game.

  /// `Spaces::actions` for each game: 1 if the action would be accepted, or else 0. They are all 1
  /// once an episode has ended, because any action then deals the next.
  std::span<std::uint8_t> masks = {};

  std::span<float> rewards = {};
  std::span<std::uint8_t> terminated = {};  ///< 1 if the episode is solved.
  std::span<std::uint8_t> truncated = {};   ///< 1 if it has reached the limit unsolved.
  std::span<std::int8_t> refusals = {};  ///< The number of the `Refusal`, or -1 if there was none.
};

namespace detail {

/// The result of a game's last step. A value below `dealt` is a `Refusal`.
enum class StepEvent : std::uint8_t { dealt = 16, accepted, strike, solved };

/// All of a batch that is not particular to a game: seeds, limits, rewards and checking.
class Episodes {
 public:
  Episodes(const BatchOptions& options, std::size_t pool_size, Spaces spaces);

  [[nodiscard]] std::size_t size() const { return events_.size(); }
  [[nodiscard]] const Spaces& spaces() const { return spaces_; }
  [[nodiscard]] std::size_t pick(std::size_t game) const { return picks_[game]; }
  [[nodiscard]] int steps(std::size_t game) const { return steps_[game]; }
  [[nodiscard]] StepEvent event(std::size_t game) const { return events_[game]; }
  [[nodiscard]] std::span<StepEvent> events() { return events_; }

  /// A game's action mask, in bits, which its batch keeps up to date. The next game's follows it.
  [[nodiscard]] std::uint8_t* mask(std::size_t game) { return &masks_[game * mask_bytes()]; }
  [[nodiscard]] std::size_t mask_bytes() const { return (spaces_.actions + 7U) / 8; }

  // Each of these throws std::invalid_argument.
  void check(std::span<const std::int32_t> actions) const;
  void check(const StepBuffers& buffers) const;
  void check_game(std::size_t game) const;
  void check_pick(std::size_t pick) const;

  /// Makes every game's next draw the first of this seed.
  void reseed(std::uint64_t seed);

  /// The next of a game's seeded choices from the pool.
  std::size_t draw(std::size_t game);

  void begin(std::size_t game, std::size_t pick);
  void copy(std::size_t from, std::size_t to);

  // Lists of games, each of which lasts until the next is made.
  std::span<const std::uint32_t> list_ended();
  std::span<const std::uint32_t> list_strikes();

  /// Counts a step and marks the episodes that have ended. Every game must have its event.
  void count_step();

  /// Fills every buffer but the observations.
  void report(const StepBuffers& buffers) const;

 private:
  BatchOptions options_;
  std::size_t pool_size_;
  Spaces spaces_;
  std::vector<StepEvent> events_;
  std::vector<std::uint8_t> masks_;
  std::vector<std::uint8_t> ended_;
  std::vector<std::int32_t> steps_;
  std::vector<std::uint32_t> picks_;
  std::vector<std::uint64_t> draws_;
  std::vector<std::uint32_t> listed_;
};

}  // namespace detail
}  // namespace beamcheck
