#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "replay/leaderboard/figures.hpp"
#include "replay/verify/judgement.hpp"

namespace beamcheck {

/// All that the leaderboard reads of one run. A verdict and its line in the JSON report give the
/// same, which is why joined reports rank as one `verify` does.
struct Entry {
  std::string source;
  std::string agent;
  std::optional<std::string> id;
  int epoch = 0;
  bool is_ranked = true;

  std::optional<GameKind> game;
  Judgement::Result result = Judgement::Result::unreadable;
  Outcomes outcome;  ///< Of this one attempt.
  std::size_t steps = 0;
  std::size_t checked = 0;
  std::map<Refusal, std::size_t> refused;
  bool has_false_statement = false;

  std::string level_ids;    ///< As in SetupIds. Empty if it is unreadable.
  bool is_partial = false;  ///< Its log may have ended before it showed every level.
  std::string moves_id;     ///< Empty if it is unreadable, or its report is from beamcheck 0.1.

  std::shared_ptr<const SuiteOutline> suite;
  std::optional<std::size_t> set;
  std::string tier;
};

Entry entry_of(const Judgement& verdict);

/// Reads a line of a JSON report. Throws ReadError, whose text has the place.
Entry read_entry(const json::Record& line, json::Parser& parser);

}  // namespace beamcheck
