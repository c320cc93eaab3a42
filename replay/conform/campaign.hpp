#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/conform/pace.hpp"
#include "replay/conform/trial.hpp"
#include "replay/formats/log_reader.hpp"
#include "replay/verify/judgement.hpp"

namespace beamcheck::conform {

/// What came of all the generated games, or of one saved transcript.
struct Result {
  std::string title;
  std::optional<Counterexample> counterexample = {};
  std::string trouble = {};  ///< Why it could not be checked.

  [[nodiscard]] bool passed() const { return !counterexample && trouble.empty(); }
};

/// All that is learned about one implementation.
struct Findings {
  GameKind game;
  Scope scope;
  Coverage coverage{game, scope};
  std::size_t runs = 0;
  std::vector<Result> results = {};
  Notes notes = {};

  [[nodiscard]] const Counterexample* first_counterexample() const;
  [[nodiscard]] bool has_trouble() const;
};

/// Plays games on an implementation, and shrinks the first that fails.
class Campaign {
 public:
  Campaign(Implementation& theirs, GameKind game, Scope scope, Pace pace)
      : theirs_(theirs), pace_(pace), findings_{game, std::move(scope)} {}

  /// Plays on the setup that `bound` binds, if any, and stops at the first failure.
  void play_generated(std::uint64_t seed, const BoundSetups& bound);

  /// Plays every transcript of this game. Only their setups and actions count.
  void play_saved(PartStream& saved, const ReadOptions& options);

  [[nodiscard]] const Findings& findings() const { return findings_; }

 private:
  template <class Play>
  void record(std::string title, Play play);
  std::optional<Counterexample> try_and_shrink(const Script& script);
  SharedSetup dealt_for(const Script& saved);

  Implementation& theirs_;
  Pace pace_;
  Findings findings_;
  std::vector<Script> history_;  ///< The latest games that passed since it last started.
};

}  // namespace beamcheck::conform
