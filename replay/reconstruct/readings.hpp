#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "replay/reconstruct/evidence.hpp"

// The ways in which a reply could have come about, and which of them fits it best.

namespace beamcheck {

/// A move that had no reply, so that only a later one can tell whether it ran.
struct Unanswered {
  const Call* call = nullptr;
  Attempt move;
  bool is_likely = true;         ///< Whether it ran if nothing tells.
  bool changed_nothing = false;  ///< A later call carried the state that it started from.
};

/// One account of what happened up to a reply.
struct Reading {
  enum class Answers : std::uint8_t {
    own_move,
    inferred_move,
    hidden_refusal,  ///< A refused move that the log does not show. `after` has a stand-in.
    last_ran,        ///< The last of the unanswered moves that ran.
    nothing,         ///< It only shows the game as it stands.
  };

  Answers answers = Answers::own_move;
  std::vector<bool> ran;  ///< Of the first unanswered moves. The others are still in doubt.
  Session after;
  bool changed_unseen = false;  ///< One of those that ran changed the game.
  Fit fit = {};
  int faults = 0;
  bool has_rival = false;  ///< Another move fits as well, and leads elsewhere.
};

/// Plays a move that had no reply, unless the states show that it cannot have run.
bool try_unanswered(const Unanswered& unanswered, Session& session, bool& changed);

/// Tries readings of one reply in order of likelihood, and keeps the first with the fewest faults.
/// Each `try_…` returns whether the best so far has none.
class ReadingSearch {
 public:
  /// `work` is what the run may still spend; at 0 this throws ReadError. `has_stale_state` says
  /// that the call's state is not the latest one that a reply gave.
  ReadingSearch(const Session& session, std::span<const Unanswered> unanswered, const Call& call,
                const Evidence& evidence, bool has_stale_state, std::size_t& work);

  bool try_own_move(const Attempt& move);
  bool try_last_ran();
  bool try_nothing();
  bool try_hidden_move();

  [[nodiscard]] std::optional<Reading>& best() { return best_; }

 private:
  template <class Try>
  bool for_each_past(Try try_after);
  Reading play_past(std::vector<bool> ran);
  bool try_earlier_moves();
  bool try_ran_up_to(std::size_t last);
  bool try_inferring(const Reading& past);
  bool try_refusing(const Reading& past);
  [[nodiscard]] std::vector<Action> moves_towards_board(const Session& session) const;
  void measure(Reading& reading);
  bool offer(Reading reading, bool may_have_faults);
  bool offer_last_ran(Reading past);
  void spend(std::size_t work);

  const Session& session_;
  std::span<const Unanswered> unanswered_;
  const Call& call_;
  const Evidence& evidence_;
  bool has_stale_state_;
  std::size_t& work_;
  std::optional<Reading> best_;
};

}  // namespace beamcheck
