#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "replay/games/finding.hpp"
#include "replay/games/reply.hpp"
#include "replay/games/session.hpp"

namespace beamcheck {

/// One call of a run, as far as it bears on the setup.
struct CallSummary {
  std::size_t line = 0;
  std::string_view move_type;   ///< Empty if the log does not show a move.
  bool may_hide_moves = false;  ///< The call may have made moves that the log does not show.
  const Reply* reply = nullptr;
};

/// What a run's replies show of its levels or its puzzle.
struct ShownSetup {
  SharedSetup setup;              ///< Null where the bound setup holds all that they show.
  std::vector<Finding> findings;  ///< The `step` of each is the index of its call.
};

/// The levels that a run's replies show from the first on without a gap, or its puzzle.
struct SetupPrefix {
  SharedSetup setup;    ///< Null if they show none.
  bool is_all = false;  ///< The run reached nothing beyond it.
};

enum class Follows : std::uint8_t { no, perhaps, yes };

/// What one game knows about the replies of its API. It is a part of each game's GameSpec that only
/// the reconstruction of logs needs.
class ReplyRules {
 public:
  /// The fields that show a part of the setup. The first is a sure sign of this game.
  [[nodiscard]] virtual std::span<const std::string_view> setup_fields() const = 0;

  /// Learns the setup from the first replies that show all of it, and holds every reply to it.
  /// Throws ReadError if nothing is bound and the replies show too little.
  virtual ShownSetup learn_setup(std::span<const CallSummary> calls, const SharedSetup& bound,
                                 const Dialect& dialect, Notes& notes) const = 0;

  /// The start of the setup that the replies show, which tells which set of a suite was played.
  [[nodiscard]] virtual SetupPrefix setup_prefix(std::span<const CallSummary> calls) const = 0;

  /// Whether a reply has a field of this game that only a move could have changed.
  [[nodiscard]] virtual bool shows_play(const Reply& reply) const = 0;

  /// Whether `after` can come straight after `before`, which is null at the start of a game. This
  /// tells interleaved games apart, before any setup is known.
  [[nodiscard]] virtual Follows follows(const Reply* before, const Reply& after,
                                        bool after_a_move) const = 0;

  /// Whether a reply that is false of `session` could be true after further moves.
  [[nodiscard]] virtual bool may_be_ahead(const Reply& reply, const Session& session) const = 0;

  /// Whether accepted moves can bring a game back to a state that it was in.
  [[nodiscard]] virtual bool states_recur() const = 0;

  /// Candidate moves, including one for each refusal that is possible in this state.
  [[nodiscard]] virtual std::vector<Action> refusable_moves(const Session& session) const = 0;

 protected:
  ~ReplyRules() = default;
};

extern const ReplyRules& laser_reply_rules;
extern const ReplyRules& reflection_reply_rules;

inline const ReplyRules& reply_rules(GameKind game) {
  return *for_game(game, &laser_reply_rules, &reflection_reply_rules);
}

/// Whether a reply shows no sign of play in any game.
bool is_fresh(const Reply& reply);

/// Compares a reply's setup fields with the true setup, for each game's `learn_setup`.
struct SetupCheck {
  GameKind game;
  std::string_view noun;  ///< "level" or "puzzle".

  /// Whether a field is true. Throws ReadError if it cannot be read; empty if the truth is unknown.
  std::function<bool(std::string_view field, Element value)> is_true;
  const Reply* first_shown = nullptr;  ///< The reply that the truth was learned from.

  void check_reply(const CallSummary& call, std::size_t index, ShownSetup& shown,
                   Notes& notes) const;
};

}  // namespace beamcheck
