#pragma once

// Reflection once more, read off the rules. It shares only plain data types with the engine.

#include <set>
#include <string_view>
#include <vector>

#include "beamcheck/fuzz/cases.hpp"

namespace beamcheck::fuzz {

inline constexpr std::string_view icons_by_digit = "/\\|-#OL7JF";

/// The clue that an edge gives.
reflection::Clue fire(const Picture& board, reflection::Edge edge);

class ReflectionModel {
 public:
  using Action = reflection::Action;

  explicit ReflectionModel(const ReflectionCase& run);

  /// The code with which an action is refused, or nothing if it is legal.
  [[nodiscard]] std::string_view refusal(const Action& action) const;

  /// Takes a legal action.
  void apply(const Action& action);

  /// In the order of the legal actions: all on the board, just outside it and as far off as can be.
  [[nodiscard]] std::vector<Action> every_action() const;

  [[nodiscard]] const Picture& answer() const { return answer_; }
  [[nodiscard]] const Picture& board() const { return board_; }
  [[nodiscard]] const std::set<Position>& locked() const { return locked_; }
  [[nodiscard]] int strikes() const { return strikes_; }
  [[nodiscard]] std::string_view phase() const { return disarmed_ ? "disarmed" : "playing"; }

  /// As the last submit found them.
  [[nodiscard]] const std::vector<reflection::Edge>& wrong_edges() const { return wrong_edges_; }

 private:
  [[nodiscard]] int side() const { return board_.size().rows; }
  void submit();
  void reset();

  Picture answer_;
  Picture board_;
  std::set<Position> locked_;
  std::vector<reflection::Edge> wrong_edges_;
  int strikes_ = 0;
  bool disarmed_ = false;
};

}  // namespace beamcheck::fuzz
