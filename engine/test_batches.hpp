#pragma once

// Buffers for tests and benchmarks of batches of games.

#include <cstdint>
#include <vector>

#include "beamcheck/batch.hpp"

namespace beamcheck {

/// Every buffer that a step can fill. They start with values that no step writes.
struct StepResults {
  StepResults(const Spaces& spaces, std::size_t games)
      : observations(games * spaces.observation_bytes, 99),
        masks(games * spaces.actions, 99),
        rewards(games, 99),
        terminated(games, 99),
        truncated(games, 99),
        refusals(games, 99) {}

  template <class Batch>
  explicit StepResults(const Batch& batch) : StepResults(batch.spaces(), batch.size()) {}

  StepBuffers buffers() { return {observations, masks, rewards, terminated, truncated, refusals}; }

  /// Those of one game.
  [[nodiscard]] StepResults of(std::size_t game) const {
    StepResults one({}, 0);
    const auto part = [&](const auto& all, auto& own) {
      const std::size_t each = all.size() / rewards.size();
      own.assign(all.begin() + game * each, all.begin() + (game + 1) * each);
    };
    part(observations, one.observations);
    part(masks, one.masks);
    part(rewards, one.rewards);
    part(terminated, one.terminated);
    part(truncated, one.truncated);
    part(refusals, one.refusals);
    return one;
  }

  friend bool operator==(const StepResults&, const StepResults&) = default;

  std::vector<std::uint8_t> observations;
  std::vector<std::uint8_t> masks;
  std::vector<float> rewards;
  std::vector<std::uint8_t> terminated;
  std::vector<std::uint8_t> truncated;
  std::vector<std::int8_t> refusals;
};

}  // namespace beamcheck
