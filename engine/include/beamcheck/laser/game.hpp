#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "beamcheck/game.hpp"
#include "beamcheck/laser/level.hpp"

namespace beamcheck::laser {

enum class Mirror : char { slash = '/', backslash = '\\' };

struct Action {
  enum class Type : std::uint8_t { place, rotate, remove, next_level };

  Type type = Type::next_level;
  Position at;
  Mirror mirror = Mirror::slash;

  static constexpr Action place(Position at, Mirror mirror) { return {Type::place, at, mirror}; }
  static constexpr Action rotate(Position at) { return {Type::rotate, at}; }
  static constexpr Action remove(Position at) { return {Type::remove, at}; }
  static constexpr Action next_level() { return {Type::next_level, {}}; }

  friend constexpr auto operator<=>(const Action&, const Action&) = default;
};

enum class Phase : std::uint8_t { playing, solved, finished };

std::string_view name(Phase phase);

/// How far a run has got. With its levels, this is all that its future depends on.
struct Progress {
  int level = 0;
  int edits = 0;
  int score = 0;
  Phase phase = Phase::playing;
  Picture glyphs;  ///< Of the level in play, with the player's mirrors and no beam.
};

/// A run of Laser Reflect.
class Game {
 public:
  using Action = laser::Action;
  using Outcome = Beam;

  /// Starts on the first of `levels`; throws std::invalid_argument if there is none.
  explicit Game(const Levels& levels);

  /// Carries on from `progress`, or says how it contradicts the levels or itself.
  static tl::expected<Game, std::string> resume(const Levels& levels, const Progress& progress);

  tl::expected<Beam, Refusal> apply(const Action& action);

  /// The actions that `apply` would accept, in row-major order.
  [[nodiscard]] std::vector<Action> legal_actions() const;

  /// For an action just refused: what was tried, what is there, and what would work.
  [[nodiscard]] std::string explain(const Action& action, Refusal refusal) const;

  [[nodiscard]] int level() const { return level_; }
  [[nodiscard]] int level_count() const { return static_cast<int>(boards_.size()); }
  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] int edits() const { return edits_; }
  [[nodiscard]] int score() const { return score_; }
  [[nodiscard]] bool over() const { return phase_ == Phase::finished; }
  [[nodiscard]] Beam beam() const { return beam_; }
  [[nodiscard]] const Board& board() const { return boards_[level_]; }

  /// Games with the same levels and the same progress are equal, however they solved earlier
  /// levels.
  friend bool operator==(const Game& one, const Game& other);

 private:
  [[nodiscard]] std::optional<Refusal> refusal_of(const Action& action) const;
  void edit(const Action& action);
  void advance();
  void retrace();

  std::vector<Board> boards_;  // One for each level, so that no step allocates.
  int level_ = 0;
  int edits_ = 0;
  int score_ = 0;
  Phase phase_ = Phase::playing;
  Beam beam_;
};

static_assert(Playable<Game>);

}  // namespace beamcheck::laser
