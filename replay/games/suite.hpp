#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "replay/games/setup.hpp"
#include "replay/games/stable_hash.hpp"

namespace beamcheck {

/// What a leaderboard must know of a suite, to weigh the sets that nobody played.
struct SuiteOutline {
  std::string id;
  std::size_t sets = 0;
  std::map<std::string, std::size_t> tiers;  ///< How many sets each has.
};

/// The level lists or the puzzles that an option names, each of which is a set. Most often there is
/// only one. A set that repeats an earlier one is that set again.
class Suite {
 public:
  /// Every line of a JSON report names every tier.
  static constexpr std::size_t most_tier_bytes = 1000;

  struct Set {
    std::size_t number = 0;
    SharedSetup setup;
    std::string tier;
    std::string id;

    /// Of the whole set, which must have a solution. It is worked out once.
    [[nodiscard]] int par() const;

    mutable std::atomic<int> known_par = -1;
  };

  /// The sets that begin with some levels, or are some puzzle.
  struct Matches {
    const Set* exact = nullptr;
    const Set* longer = nullptr;
    bool are_several = false;
  };

  /// Throws ReadError if the tiers' names pass their limit.
  void add(const SharedSetup& setup, std::string tier = {});

  /// With its repeats.
  [[nodiscard]] std::size_t size() const { return by_number_.size(); }
  [[nodiscard]] const Set& set_for(std::uint64_t seed) const { return *by_number_[seed % size()]; }

  /// Null if there is only one set, since that is ranked as any list of levels is.
  [[nodiscard]] const SuiteOutline* outline() const { return size() > 1 ? &outline_ : nullptr; }

  /// Takes `SetupIds::levels`, or the start of that.
  [[nodiscard]] Matches matching(const std::string& level_ids) const;

 private:
  std::deque<Set> sets_;
  std::vector<const Set*> by_number_;
  std::map<std::string, const Set*> by_level_ids_;
  SuiteOutline outline_;
  StableHash hash_;
  std::size_t tier_bytes_ = 0;
};

using SharedSuite = std::shared_ptr<const Suite>;

/// The suites that options name, at most one for each game. They bind every transcript.
class BoundSetups {
 public:
  BoundSetups() = default;
  explicit BoundSetups(const SharedSetup& setup) { bind(setup); }

  void bind(const SharedSuite& suite) { suites_[suite->set_for(0).setup->index()] = suite; }
  void bind(const SharedSetup& setup);

  [[nodiscard]] const SharedSuite& of(GameKind game) const {
    return suites_[static_cast<int>(game)];
  }

  /// What a new game is played on: a set that is bound, or else the game's own choice.
  [[nodiscard]] SharedSetup setup_for_seed(GameKind game, std::uint64_t seed) const;

  /// The game to assume of a log that does not tell: the last that is bound, or else the first.
  [[nodiscard]] GameKind likeliest_game() const;
  [[nodiscard]] bool binds_several() const;

 private:
  std::array<SharedSuite, all_games.size()> suites_;
};

}  // namespace beamcheck
