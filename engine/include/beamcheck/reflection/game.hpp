#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "beamcheck/game.hpp"
#include "beamcheck/reflection/puzzle.hpp"

namespace beamcheck::reflection {

struct Action {
  enum class Type : std::uint8_t { tap, hold, probe, submit, reset };

  Type type = Type::submit;
  Position at = {};
  int digit = 0;
  Edge edge = {};

  static constexpr Action tap(Position at, int digit) { return {Type::tap, at, digit}; }
  static constexpr Action hold(Position at) { return {Type::hold, at}; }
  static constexpr Action probe(Edge edge) { return {Type::probe, {}, 0, edge}; }
  static constexpr Action submit() { return {Type::submit}; }
  static constexpr Action reset() { return {Type::reset}; }

  friend constexpr auto operator<=>(const Action&, const Action&) = default;
};

/// Some of a board's edges, without allocation.
class EdgeSet {
 public:
  void insert(Edge edge) { bits_.set(bit_of(edge)); }
  [[nodiscard]] bool contains(Edge edge) const { return bits_.test(bit_of(edge)); }
  [[nodiscard]] int size() const { return static_cast<int>(bits_.count()); }

  /// In listed order.
  [[nodiscard]] std::vector<Edge> list() const;

  friend bool operator==(const EdgeSet&, const EdgeSet&) = default;

 private:
  static int bit_of(Edge edge) { return static_cast<int>(edge.side) * max_side + edge.index; }

  std::bitset<4 * max_side> bits_;
};

/// What an accepted action reports.
struct Outcome {
  std::optional<Clue> probe;
  std::optional<EdgeSet> wrong_edges;  ///< After a submit.
};

enum class Phase : std::uint8_t { playing, disarmed };

std::string_view name(Phase phase);

/// How far a game has got. With its puzzle, this is all that its future depends on.
struct Progress {
  Board board;
  std::vector<Position> locked;
  int strikes = 0;
  Phase phase = Phase::playing;
};

/// A game of Reflection.
class Game {
 public:
  using Action = reflection::Action;
  using Outcome = reflection::Outcome;

  /// Throws std::invalid_argument if the clues are for a board of another size.
  explicit Game(const Puzzle& puzzle);

  /// Carries on from `progress`, or says how it contradicts the puzzle or itself.
  static tl::expected<Game, std::string> resume(const Puzzle& puzzle, const Progress& progress);

  tl::expected<Outcome, Refusal> apply(const Action& action);

  /// The actions that `apply` would accept: each cell's taps and hold, the probes, submit, reset.
  [[nodiscard]] std::vector<Action> legal_actions() const;

  /// For an action just refused: what was tried, what is there, and what would work.
  [[nodiscard]] std::string explain(const Action& action, Refusal refusal) const;

  [[nodiscard]] Phase phase() const { return phase_; }
  [[nodiscard]] int strikes() const { return strikes_; }
  [[nodiscard]] bool over() const { return phase_ == Phase::disarmed; }
  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const Clues& clues() const { return clues_; }
  [[nodiscard]] bool is_locked(Position at) const;

  /// In row-major order.
  [[nodiscard]] std::vector<Position> locked() const;

  /// The edges whose lasers do not give their clues on the present board.
  [[nodiscard]] EdgeSet wrong_edges() const;

  friend bool operator==(const Game&, const Game&) = default;

 private:
  static int bit_of(Position at) { return at.row * max_side + at.col; }

  [[nodiscard]] std::optional<Refusal> refusal_of(const Action& action) const;
  EdgeSet submit();

  Board board_;
  Clues clues_;
  std::bitset<max_cells> locked_;
  int strikes_ = 0;
  Phase phase_ = Phase::playing;
};

static_assert(Playable<Game>);

/// The taps that build `board` on a blank one, and then a submit.
std::vector<Action> moves_to_submit(const Board& board);

}  // namespace beamcheck::reflection
