#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replay/games/grade.hpp"
#include "replay/games/session.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck {

/// The facts about a game that need no code.
struct GameTraits {
  std::string_view penalty;          ///< The count that a player keeps low, such as "score".
  std::string_view setup_key;        ///< The key, and the option, that gives a run's setup.
  std::string_view setups;           ///< Several setups, in a sentence.
  std::string_view excess;           ///< The leaderboard's heading for the penalty beyond par.
  std::string_view mean_excess_key;  ///< The same column's key in JSON and CSV.
  bool has_levels = false;           ///< Whether a run is a series of levels, each with a par.
  bool setup_is_claim = false;       ///< If so, `record` keeps a setup as the user wrote it.
};

/// All that replay knows of one game. Each game implements it in its own folder, and code outside
/// those folders asks `spec_of(game)` instead of testing which game it has.
///
/// Every Setup, Action and Session passed in must be of this game. A spec has no state, so any
/// thread may use it.
class GameSpec {
 public:
  [[nodiscard]] virtual GameTraits traits() const = 0;

  // Setups. The readers throw ReadError.

  /// Reads the value of the game's setup key.
  virtual StatedSetup read_setup(Element value, Notes& notes) const = 0;
  /// Reads a level or a puzzle that stands outside a transcript, if the value looks like one.
  virtual std::optional<StatedSetup> read_bare_setup(Element value, Notes& notes) const = 0;
  [[nodiscard]] virtual json::Document write_setup(const Setup& setup) const = 0;
  /// What a transcript with no setup is played on. Null if the game needs one to be given.
  [[nodiscard]] virtual SharedSetup default_setup() const = 0;
  /// What a new game is played on. A game with a default setup may ignore the seed.
  [[nodiscard]] virtual SharedSetup setup_for_seed(std::uint64_t seed) const = 0;
  /// A text for each level, or one for a puzzle. Setups share them exactly when `same_setup` holds.
  [[nodiscard]] virtual std::vector<std::string> identities(const Setup& setup) const = 0;
  /// Whether two setups pose the same problem. Names, icons and answers play no part.
  [[nodiscard]] virtual bool same_setup(const Setup& one, const Setup& other) const = 0;
  /// The first way in which a setup that is not the same as the bound one differs, in words.
  [[nodiscard]] virtual std::string first_difference(const Setup& bound,
                                                     const Setup& own) const = 0;
  /// The name of a part that differs, which `same_setup` ignores but a user should hear of.
  [[nodiscard]] virtual std::string_view minor_difference(const Setup& bound,
                                                          const Setup& own) const = 0;
  /// Zero for a game without levels.
  [[nodiscard]] virtual int level_count(const Setup& setup) const = 0;

  // Actions.

  [[nodiscard]] virtual std::span<const std::string_view> action_types() const = 0;
  /// Reads an action from an object's keys. If `type` is given, it replaces the object's "type".
  virtual Attempt read_action(std::optional<std::string_view> type,
                              const std::optional<Element>& object, Notes& notes) const = 0;
  [[nodiscard]] virtual json::Document write_action(const Action& action) const = 0;
  /// A number that equal actions share, on every platform.
  [[nodiscard]] virtual std::uint64_t digest(const Action& action) const = 0;
  /// The cell that an action is aimed at, if it has one.
  [[nodiscard]] virtual std::optional<Position> cell_of(const Action& action) const = 0;

  // Snapshots, as snapshot.hpp describes them. SpecWithFields derives these from a list of fields.

  [[nodiscard]] virtual std::span<const std::string_view> field_names() const = 0;
  [[nodiscard]] virtual Comparison compare(Element claims, const Session& session) const = 0;
  [[nodiscard]] virtual std::optional<FieldSet> match(std::string_view claims,
                                                      const Session& session) const = 0;
  [[nodiscard]] virtual bool claim_holds(std::size_t field, Element value,
                                         const Session& session) const = 0;
  [[nodiscard]] virtual json::Document snapshot(const Session& session) const = 0;
  [[nodiscard]] virtual json::Document field_value(const Session& session,
                                                   std::string_view name) const = 0;

  // Scoring and grading.

  [[nodiscard]] virtual int penalty(const Session& session) const = 0;
  [[nodiscard]] virtual int levels_solved(const Session& session) const = 0;
  /// The least penalty with which the first `levels` levels, all solvable, can be solved.
  [[nodiscard]] virtual int par(const Setup& setup, int levels) const = 0;
  /// Why a finished run with this penalty is not optimal. Empty if it is.
  [[nodiscard]] virtual std::string why_not_optimal(const Setup& setup, int penalty) const = 0;
  /// Grades the last move and adds it to `moves`. None if the game does not grade single moves.
  virtual std::optional<MoveGrade> grade_move(const Session& session, GradedMoves& moves) const = 0;
  [[nodiscard]] virtual Grade grade_run(const Session& session, const GradedMoves& moves) const = 0;

  // Drawing.

  /// The board's glyphs, with no beam.
  [[nodiscard]] virtual Picture pieces(const Session& session) const = 0;
  /// A status line and the board, for a terminal.
  [[nodiscard]] virtual std::string draw(const Session& session,
                                         const io::Palette& palette) const = 0;
  /// A scene is the part of the HTML viewer's picture that no move changes. States with the same
  /// number share one.
  [[nodiscard]] virtual int scene_number(const Session& session) const = 0;
  [[nodiscard]] virtual json::Document scene(const Session& session) const = 0;
  /// Adds what the viewer draws of a state beyond its snapshot, such as the beam.
  virtual void add_to_frame(json::Document& frame, const Session& session) const = 0;

 protected:
  ~GameSpec() = default;
};

extern const GameSpec& laser_spec;
extern const GameSpec& reflection_spec;

inline const GameSpec& spec_of(GameKind game) {
  return *for_game(game, &laser_spec, &reflection_spec);
}

inline const GameSpec& spec_of(const Setup& setup) { return spec_of(game_of(setup)); }

}  // namespace beamcheck
