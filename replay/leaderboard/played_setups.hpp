#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "replay/leaderboard/entry.hpp"

namespace beamcheck {

/// The different setups that runs were played on, up to a bounded size for each agent.
class PlayedSetups {
 public:
  /// The setup that one run used. It is partial if a log ended before showing every level.
  struct Use {
    const std::string* level_ids = nullptr;  ///< Null once there are too many to remember.
    bool is_partial = false;

    friend auto operator<=>(Use, Use) = default;
  };

  /// Remembers a run's setup. `bytes` is the memory that this agent's setups have taken so far.
  /// Each agent has its own allowance, so that none can use up that of the others.
  Use add(const Entry& run, std::size_t& bytes);

  /// The whole setups behind these uses; none if one of them was not remembered.
  [[nodiscard]] std::optional<std::set<std::string_view>> whole_setups_of(
      const std::set<Use>& setups_used) const;

 private:
  [[nodiscard]] std::string_view whole_of(const std::string& first_levels) const;

  std::map<std::string, std::size_t> runs_;  ///< By `Entry::level_ids`.
};

}  // namespace beamcheck
