#pragma once

// The fuzzing kit's generator and shrinker, in terms of scripts.

#include <functional>

#include "beamcheck/fuzz/games.hpp"
#include "replay/conform/scope.hpp"

namespace beamcheck::conform {

/// The games of a seed. Where the scope has malformed moves, some are garbled.
class Games {
 public:
  Games(GameKind game, std::uint64_t seed, const Scope& scope);

  Script next();

  /// For an implementation that has its own setups: a seed to ask it for one, and moves to play.
  std::uint64_t next_seed() { return 1 + random_.below(1'000'000'000); }
  std::vector<json::Document> moves_on(const SharedSetup& setup, fuzz::Play play);

 private:
  template <class GameAction>
  std::vector<json::Document> spelt(const std::vector<GameAction>& actions);

  GameKind game_;
  const Scope& scope_;
  Random random_;
  fuzz::Dealer<fuzz::LaserCase> laser_dealer_;
  fuzz::Dealer<fuzz::ReflectionCase> reflection_dealer_;
};

/// What a setup has that is not supported. Empty if there is nothing.
std::string unsupported_in(const Setup& setup, const fuzz::Support& support);

/// Without malformed moves, and with the others as the generator spells them, but for the last few.
Script plainly_spelt(Script script, std::size_t kept);

/// Offers `fails` scripts with ever fewer moves.
void shrink_moves(const Script& script, const std::function<bool(const Script&)>& fails);

/// The same, with simpler setups too.
void shrink_script(const Script& script, const fuzz::Support& support,
                   const std::function<bool(const Script&)>& fails);

}  // namespace beamcheck::conform
