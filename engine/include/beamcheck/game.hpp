#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

namespace beamcheck {

/// Why an action was not accepted, in either game.
enum class Refusal : std::uint8_t {
  malformed_action,
  game_over,
  not_solved,
  level_solved,
  out_of_bounds,
  fixed_mirror,
  wall,
  target,
  source,
  occupied,
  no_mirror,
  warp,
  locked,
};
inline constexpr Refusal last_refusal = Refusal::locked;

/// The code that transcripts use, such as "no_mirror".
std::string_view name(Refusal refusal);

/// The most edits, score or strikes with which a game resumes: far from overflowing an `int`.
inline constexpr int max_resumed_count = 1'000'000'000;

/// A game is a value. An accepted action advances it, and a refused one leaves it unchanged.
template <class G>
concept Playable = std::copyable<G> && std::equality_comparable<G> &&
    requires(G game, const G viewed, const typename G::Action action, Refusal refusal) {
  { game.apply(action) } -> std::same_as<tl::expected<typename G::Outcome, Refusal>>;
  { viewed.legal_actions() } -> std::same_as<std::vector<typename G::Action>>;
  { viewed.explain(action, refusal) } -> std::same_as<std::string>;
  { viewed.over() } -> std::same_as<bool>;
};

}  // namespace beamcheck
