#include "replay/frontends/python/reward.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "beamcheck/laser/solver.hpp"
#include "replay/verify/judgement.hpp"

namespace beamcheck {
namespace {

// Each level is rewarded separately, so that trying another never lowers the reward.
double reward_of_run(const laser::Levels& levels, const Run& run) {
  std::vector<int> moves(levels.size());
  Session session(run.setup);
  for (const PlayedState& state : std::span(run.states).subspan(1)) {
    const int level = session.laser().level();
    const bool may_leave = session.laser().phase() == laser::Phase::solved;
    session.play(state.move);
    if (session.refusal() || !may_leave) ++moves[level];
  }
  double earned = 0;
  int counted = 0;
  for (int level = 0; level < std::ssize(levels); ++level) {
    const std::optional<int> par = laser::edits_to_go(levels[level].board);
    if (par == 0) continue;  // Or any move at all would earn its share.
    ++counted;
    if (level < run.levels_solved) earned += static_cast<double>(*par) / moves[level];
  }
  if (counted == 0) return run.complete && run.refused.empty() ? 1 : 0;
  return earned / counted;
}

double reward_of_run(const PuzzleForms& /*puzzle*/, const Run& run) {
  std::size_t faults = run.penalty;
  for (const auto& [refusal, times] : run.refused) faults += times;
  return run.complete ? 1 / static_cast<double>(1 + faults) : 0;
}

}  // namespace

// The worst run counts, so that neither a rehearsal nor a repeat pays.
double reward_of(std::span<const Verdict> runs) {
  std::optional<double> least;
  for (const Verdict& verdict : runs) {
    const Judgement& judgement = verdict.judgement();
    const Run& run = judgement.run;
    if (!verdict.passed() || has_false_statement(judgement) || run.origin != SetupOrigin::option)
      return 0;
    if (run.steps == 0) continue;
    const double reward =
        std::visit([&](const auto& setup) { return reward_of_run(setup, run); }, *run.setup);
    least = std::min(reward, least.value_or(1));
  }
  return least.value_or(0);
}

}  // namespace beamcheck
