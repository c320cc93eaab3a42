#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/laser/game.hpp"
#include "engine/reflection/game.hpp"
#include "replay/transcript/action.hpp"
#include "replay/transcript/setup.hpp"

namespace beamcheck {

/// Either game in play, with what came of the last move: all that a snapshot describes.
class Session {
 public:
  using Game = std::variant<laser::Game, reflection::Game>;

  explicit Session(SharedSetup setup);

  void play(Attempt attempt);

  [[nodiscard]] GameKind kind() const { return static_cast<GameKind>(game_.index()); }
  [[nodiscard]] const Setup& setup() const { return *setup_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const laser::Game& laser() const { return std::get<laser::Game>(game_); }
  [[nodiscard]] const reflection::Game& reflection() const {
    return std::get<reflection::Game>(game_);
  }

  /// How many moves have been played, refused ones too.
  [[nodiscard]] std::size_t step() const { return step_; }

  /// The last move, and why it was refused if it was.
  [[nodiscard]] const Attempt& attempt() const { return attempt_; }
  [[nodiscard]] std::optional<bool> accepted() const {
    return step_ > 0 ? std::optional(!refusal_) : std::nullopt;
  }
  [[nodiscard]] std::optional<Refusal> refusal() const { return refusal_; }
  [[nodiscard]] std::string refusal_message() const;

  /// What the last move reported, if it was an accepted one of Reflection.
  [[nodiscard]] const reflection::Outcome& outcome() const { return outcome_; }

  [[nodiscard]] bool over() const;

  /// Lower is better: the score, or the strikes.
  [[nodiscard]] int penalty() const;

  [[nodiscard]] std::vector<Action> legal_actions() const;

 private:
  SharedSetup setup_;
  Game game_;
  std::size_t step_ = 0;
  Attempt attempt_;
  std::optional<Refusal> refusal_;
  reflection::Outcome outcome_;
};

}  // namespace beamcheck
