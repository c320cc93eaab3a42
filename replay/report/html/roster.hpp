#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "replay/leaderboard/leaderboard.hpp"

namespace beamcheck::html {

/// What the page needs to know of each entrant beyond its standings. Agents' names are known only
/// once the leaderboard is finished, so until then each goes by its entrant's number.
class Roster {
 public:
  using Entrant = std::optional<std::size_t>;

  /// Gives how many of the entrant's runs had this result before.
  std::size_t add(Entrant entrant, const Judgement& verdict);

  void name_agents(const Leaderboard& leaderboard);

  /// The first `most` standings. Each has a `spread`: how many successes had each excess.
  json::Document standings(Standings all, std::size_t most);

  /// Safe to show, and unlike that of any other agent. Null for a run that is ranked for nobody.
  json::Document shown_name(Entrant entrant);

  /// For each agent whose name was shown, that name and how many runs it has.
  [[nodiscard]] json::Document shown_agents() const;

 private:
  using Spread = std::map<int, std::size_t>;

  struct Record {
    std::array<std::size_t, all_results.size()> by_result{};
    std::map<GameKind, Spread> spreads;
  };

  struct Agent {
    std::size_t runs = 0;
    std::map<std::optional<GameKind>, Spread> spreads;
    std::string shown_name;
  };

  const std::string& shown_name_of(const std::string& agent);

  std::map<Entrant, Record> records_;
  std::vector<std::string> names_;  ///< By entrant.
  std::map<std::string, Agent> agents_;
  std::map<std::string, std::size_t> runs_by_shown_name_;
};

}  // namespace beamcheck::html
