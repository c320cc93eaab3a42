#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "replay/games/session.hpp"

namespace beamcheck {

/// What an accepted edit did to the edits to go: lowered them, left them, or raised them.
enum class Merit : std::uint8_t { best, wasted, blunder };

constexpr std::string_view name(Merit merit) {
  constexpr std::array<std::string_view, 3> names{"best", "wasted", "blunder"};
  return names[static_cast<int>(merit)];
}

/// The grade of one state, and of the move that led to it.
struct MoveGrade {
  std::optional<int> to_go;  ///< None on a level with no solution.
  std::optional<Merit> merit;
  std::optional<Action> better;  ///< A best move, if they are wanted and the one played was not.
};

/// Finding a best move costs far more than counting the edits to go.
enum class BestMoves : std::uint8_t { wanted, unwanted };

/// What the grading of a run's moves has found so far.
struct GradedMoves {
  BestMoves best_moves = BestMoves::wanted;
  std::vector<std::optional<int>> to_go;  ///< After each step.
  std::array<int, 3> by_merit{};
  std::optional<int> last_to_go;    ///< Of the last state seen.
  std::optional<Action> best_move;  ///< From that state.
};

struct LaserGrade {
  int levels_solved = 0;
  int par = 0;  ///< Of the solved levels.
  int excess = 0;
  std::vector<std::optional<int>> to_go;  ///< After each step.
  std::array<int, 3> by_merit{};
};

struct ReflectionGrade {
  static constexpr int par = 0;  ///< A puzzle can always be solved without a strike.
  int edges_right = 0;
  int edges = 0;
};

using Grade = std::variant<LaserGrade, ReflectionGrade>;

inline int par_of(const Grade& grade) {
  return std::visit([](const auto& typed) { return typed.par; }, grade);
}

/// Grades a run as it is shown each state, from the start on.
class Grader {
 public:
  explicit Grader(BestMoves best_moves = BestMoves::wanted) { moves_.best_moves = best_moves; }

  /// None if the game does not grade single moves.
  std::optional<MoveGrade> see(const Session& session);

  /// The grade of the run so far, which has reached `session`.
  [[nodiscard]] Grade grade(const Session& session) const;

 private:
  GradedMoves moves_;
};

}  // namespace beamcheck
