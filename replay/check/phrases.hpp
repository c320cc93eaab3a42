#pragma once

#include <bitset>
#include <cstdint>
#include <string_view>

#include "replay/check/clauses.hpp"

namespace beamcheck::english {

/// What a clause is or holds.
enum class Phrase : std::uint8_t {
  // The whole clause has the form of an assertion.
  score,
  strikes,
  level_count,
  level_range,
  all_levels,
  finished,
  disarmed,
  puzzle_solved,

  // The whole clause is harmless beside one.
  result,  ///< "Here is how it went", which may introduce one.
  ending,  ///< "I stopped", which "with a score of 3" may follow.
  aside,   ///< "yes", or "with 12 mirrors".

  // Words somewhere in it bear on what stands near.
  hedge,          ///< Nothing in its sentence is asserted.
  hypothetical,   ///< What follows is a plan, a goal, an ideal, or somebody else's.
  negation,       ///< What "and" joins to it may be denied too.
  one_level,      ///< A score near it may be one level's.
  doubt,          ///< Nothing in the whole text is asserted.
  of_par,         ///< A doubt in it is only whether the score could be bettered.
  retraction,     ///< What was said before no longer stands.
  admission,      ///< The player admits that it stopped short.
  partial_count,  ///< A count of levels may be only a part of the whole.
  in_all,         ///< A score in it is the whole game's.
  edit_count,     ///< It ends by saying how many edits were made.
  many_games,
};

class Phrases {
 public:
  /// The patterns are compiled at a thread's first call, so that threads share no lock.
  static Phrases in(const Clause& clause);

  template <class... Phrase>
  [[nodiscard]] bool has(Phrase... any) const {
    return (bits_[static_cast<std::size_t>(any)] || ...);
  }

  Phrases& operator|=(const Phrases& more) {
    bits_ |= more.bits_;
    return *this;
  }

 private:
  std::bitset<32> bits_;
};

}  // namespace beamcheck::english
