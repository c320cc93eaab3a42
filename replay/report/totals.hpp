#pragma once

#include <array>
#include <cstddef>

#include "replay/verify/judgement.hpp"

namespace beamcheck {

/// Whether it is as `record` writes one: it names no agent, and has a snapshot of every state.
inline bool is_golden(const Judgement& verdict) {
  return verdict.format == "native" && verdict.agent.is_null() &&
         verdict.checked.states == verdict.run.steps + 1;
}

/// Counts over every run of a report.
struct Totals {
  std::size_t runs = 0;
  std::array<std::size_t, all_results.size()> by_result{};
  std::size_t successes = 0;
  std::size_t steps = 0;
  std::size_t states = 0;
  std::size_t checked = 0;
  std::size_t without_claims = 0;
  std::size_t bare_passes = 0;  ///< Those of them that passed.
  std::size_t noted = 0;
  std::size_t false_statements = 0;
  std::size_t unranked = 0;
  std::size_t goldens = 0;
  std::size_t agents_runs = 0;  ///< An unreadable run that names no agent is in neither count.

  [[nodiscard]] bool has_only_goldens() const { return goldens > 0 && agents_runs == 0; }

  void add(const Judgement& verdict) {
    ++runs;
    ++by_result[static_cast<int>(verdict.result)];
    if (is_success(verdict)) ++successes;
    steps += verdict.run.steps;
    if (verdict.run.setup) states += verdict.run.steps + 1;
    checked += verdict.checked.states;
    if (verdict.run.setup && verdict.checked.states == 0) ++without_claims;
    if (is_bare_pass(verdict)) ++bare_passes;
    if (!verdict.notes.list().empty()) ++noted;
    if (has_false_statement(verdict)) ++false_statements;
    if (!verdict.is_ranked) ++unranked;
    if (is_golden(verdict)) {
      ++goldens;
    } else if (verdict.run.setup || !verdict.agent.is_null()) {
      ++agents_runs;
    }
  }
};

}  // namespace beamcheck
