#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "replay/conform/coverage.hpp"

namespace beamcheck::conform {

/// All that a test of a game could cover, beyond its fields.
struct Coverable {
  std::string glyphs;
  std::vector<Refusal> refusals;
  std::vector<std::string_view> beam_ends;
  std::vector<std::string_view> phases;
};

/// What `conform` needs to know of one game, beyond its GameSpec.
class GameTester {
 public:
  // Setups.

  /// The setup with whatever is needed in order to win, if a short search finds it.
  [[nodiscard]] virtual SharedSetup with_answer(const SharedSetup& setup) const = 0;
  /// The setup as the line protocol sends it.
  [[nodiscard]] virtual json::Document setup_to_send(const Setup& setup) const = 0;
  /// Whether `part`, from a saved failure, is as much of `whole` as could be seen at the time.
  [[nodiscard]] virtual bool begins_with(const Setup& whole, const Setup& part) const = 0;

  /// Whether a server deals one setup to all, and not one for each seed.
  [[nodiscard]] virtual bool has_one_setup() const = 0;
  /// Whether each state has a beam to ask a tracer about, and not only those after a probe.
  [[nodiscard]] virtual bool traces_every_state() const = 0;

  // The published profile.

  /// Whether the published rules say what comes of the move that led to this state.
  [[nodiscard]] virtual bool is_published(const Session& after, bool is_last_move) const = 0;
  /// Whether they give this field's value in this state.
  [[nodiscard]] virtual bool publishes(std::string_view field, const Session& truth) const = 0;
  /// Redraws a claimed board wherever they allow it to differ from the truth.
  virtual void normalise_board(json::Document& board, const Session& truth) const = 0;

  // Coverage.

  [[nodiscard]] virtual Coverable coverable() const = 0;
  /// Adds the beams and the extremes of a state that are shown by the fields compared.
  virtual void add_shown(Coverage& coverage, const Session& truth, const FieldNames& compared,
                         Profile profile) const = 0;

 protected:
  ~GameTester() = default;
};

extern const GameTester& laser_tester;
extern const GameTester& reflection_tester;

inline const GameTester& tester_of(GameKind game) {
  return *for_game(game, &laser_tester, &reflection_tester);
}

}  // namespace beamcheck::conform
