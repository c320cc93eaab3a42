#pragma once

#include <absl/container/flat_hash_set.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "replay/leaderboard/entry.hpp"
#include "replay/leaderboard/played_setups.hpp"

namespace beamcheck {

enum class AgentFrom : std::uint8_t { log, path };

/// Sums over some attempts.
struct Attempts {
  Outcomes outcomes;
  OutcomesBySet by_set;
  std::array<std::size_t, all_results.size()> by_result{};
  std::size_t steps = 0;
  std::size_t checked = 0;
  std::map<Refusal, std::size_t> refused;
  std::size_t repeated_ids = 0;
  std::size_t copies = 0;
  std::size_t false_statements = 0;
  std::set<PlayedSetups::Use> setups_used;
  std::size_t setup_bytes = 0;

  Attempts& operator+=(const Attempts& more);
};

/// How an agent did on the sets of a suite, or of one tier.
struct SetsStanding {
  std::size_t sets = 0;
  std::size_t sets_played = 0;
  Outcomes outcomes;  ///< Of the attempts that are known to be on these sets.
  Figures figures;
};

/// One game and agent.
struct Standing {
  std::optional<GameKind> game;  ///< None if not even that could be read of this agent's runs.
  std::string agent;
  Attempts attempts;
  Figures figures = {};

  /// Agents are ranked only within a group, which is those that played the same setups.
  int group = 0;
  std::optional<int> rank = {};  ///< None for an agent that nobody else can be compared with.

  // Only on a suite.
  std::optional<SetsStanding> suite = {};
  std::map<std::string, SetsStanding> tiers = {};
  std::optional<bool> is_ahead_of_next = {};
};

using Standings = std::vector<Standing>;

/// Gathers runs into standings, in bounded memory for each agent.
class Leaderboard {
 public:
  /// Past this many ids or runs, later ones are compared only with these.
  static constexpr std::size_t most_remembered = 200'000;

  /// How a run was counted.
  struct Receipt {
    std::optional<std::size_t> entrant;  ///< An index in `agent_names`. None if it is nobody's.
    bool repeats_id = false;
    bool is_copy = false;
  };

  explicit Leaderboard(AgentFrom agent_from = AgentFrom::log) : agent_from_(agent_from) {}

  /// Throws ReadError if its game's earlier runs were held to another suite.
  Receipt add(const Entry& run);

  /// By game, then group, then rank.
  [[nodiscard]] Standings standings() const;

  /// The `agent` of each entrant's standings. It is known only once all runs are in.
  [[nodiscard]] std::vector<std::string> agent_names() const;

 private:
  /// Whom a run counts for: the agent that it names, or its folder.
  struct Entrant {
    bool is_folder = false;
    std::string name;

    friend auto operator<=>(const Entrant&, const Entrant&) = default;
  };

  /// What a game's runs were held to.
  struct Contest {
    std::shared_ptr<const SuiteOutline> suite;
    std::map<std::size_t, std::string> tier_of_set;
  };

  void note_contest(const Entry& run);
  [[nodiscard]] Standings ranked(GameKind game, Standings rows) const;

  AgentFrom agent_from_;
  std::map<Entrant, std::size_t> entrants_;
  std::map<std::pair<std::size_t, std::optional<GameKind>>, Attempts> attempts_;
  std::map<GameKind, Contest> contests_;
  PlayedSetups setups_;
  absl::flat_hash_set<std::size_t> id_hashes_;
  absl::flat_hash_set<std::size_t> run_hashes_;
};

}  // namespace beamcheck
