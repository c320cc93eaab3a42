#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "replay/games/session.hpp"

namespace beamcheck {

/// How far a game has got, in the terms in which a player would tell of it.
struct Tally {
  GameKind game = GameKind::laser_reflect;
  int penalty = 0;  ///< The score, or the strikes.
  int edits = 0;    ///< On a level that is still unsolved, so that the score does not have them.
  int levels_solved = 0;
  bool is_over = false;

  static Tally of(const Session& session);

  friend bool operator==(const Tally&, const Tally&) = default;
};

/// What the player said when its last move had been made.
struct Closing {
  std::string text;  ///< Empty if it said nothing that clearly closes this run.
  /// What else it may be speaking of: earlier games, or this one before moves that had no reply.
  std::vector<Tally> other_tallies;
};

}  // namespace beamcheck
