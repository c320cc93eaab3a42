#include "beamcheck/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <utility>

#include "beamcheck/random.hpp"
#include "engine/bits_to_bytes.hpp"
#include "engine/require.hpp"

namespace beamcheck::detail {
namespace {

static_assert(static_cast<StepEvent>(last_refusal) < StepEvent::dealt);

constexpr std::size_t most_items = std::numeric_limits<std::int32_t>::max();

const BatchOptions& checked(const BatchOptions& options, std::size_t pool_size) {
  if (options.games == 0 || options.games > most_items) {
    throw std::invalid_argument(fmt::format("a batch must have 1 to {} games", most_items));
  }
  if (pool_size == 0 || pool_size > most_items) {
    throw std::invalid_argument(fmt::format("a pool must have 1 to {} items", most_items));
  }
  if (options.step_limit < 1) throw std::invalid_argument("the step limit must be at least 1");
  return options;
}

/// The reward for each `StepEvent`.
std::array<float, 32> reward_table(const Rewards& rewards) {
  std::array<float, 32> table{};
  std::fill_n(table.begin(), static_cast<int>(StepEvent::dealt), rewards.refused);
  table[static_cast<int>(StepEvent::accepted)] = rewards.accepted;
  table[static_cast<int>(StepEvent::strike)] = rewards.strike;
  table[static_cast<int>(StepEvent::solved)] = rewards.solved;
  return table;
}

/// Calls `visit` with the index of each byte that is `wanted`. `memchr` is fast, as few are.
template <class Byte>
void for_each_equal(const std::vector<Byte>& bytes, int wanted, auto visit) {
  const Byte* const end = bytes.data() + bytes.size();
  for (const Byte* at = bytes.data(); at != end; ++at) {
    at = static_cast<const Byte*>(std::memchr(at, wanted, end - at));
    if (at == nullptr) return;
    visit(static_cast<std::uint32_t>(at - bytes.data()));
  }
}

std::span<const std::uint32_t> list_equal(const auto& bytes, int wanted,
                                          std::span<std::uint32_t> list) {
  std::size_t count = 0;
  for_each_equal(bytes, wanted, [&](std::uint32_t index) { list[count++] = index; });
  return list.first(count);
}

}  // namespace

Episodes::Episodes(const BatchOptions& options, std::size_t pool_size, Spaces spaces)
    : options_(checked(options, pool_size)),
      pool_size_(pool_size),
      spaces_(std::move(spaces)),
      events_(options.games),
      masks_(options.games * mask_bytes() + bits_padding),
      ended_(options.games),
      steps_(options.games),
      picks_(options.games),
      draws_(options.games),
      listed_(options.games) {}

void Episodes::check(std::span<const std::int32_t> actions) const {
  require_size("actions", actions.size(), size());
  const auto is_outside = [count = spaces_.actions](std::int32_t action) {
    return static_cast<unsigned>(action) >= static_cast<unsigned>(count);
  };
  // With no early exit, the compiler checks a vector at a time.
  int outside = 0;
  for (const std::int32_t action : actions) outside += is_outside(action);
  if (outside == 0) return;
  const auto first = std::find_if(actions.begin(), actions.end(), is_outside);
  throw std::invalid_argument(fmt::format("game {} has the action {}; the actions are 0 to {}",
                                          first - actions.begin(), *first, spaces_.actions - 1));
}

void Episodes::check(const StepBuffers& buffers) const {
  const auto check_one = [&](std::string_view name, auto buffer, int each) {
    if (buffer.data() != nullptr) require_size(name, buffer.size(), size() * each);
  };
  check_one("observations", buffers.observations, spaces_.observation_bytes);
  check_one("masks", buffers.masks, spaces_.actions);
  check_one("rewards", buffers.rewards, 1);
  check_one("terminated", buffers.terminated, 1);
  check_one("truncated", buffers.truncated, 1);
  check_one("refusals", buffers.refusals, 1);
}

void Episodes::check_game(std::size_t game) const { require_index("game", game, size()); }

void Episodes::check_pick(std::size_t pick) const { require_index("pool item", pick, pool_size_); }

void Episodes::reseed(std::uint64_t seed) {
  // Each game has its own stream, which begins far from those of its neighbours and of other seeds.
  const std::uint64_t mixed = Random(seed).next();
  for (std::size_t game = 0; game < size(); ++game) {
    draws_[game] = Random(mixed + options_.first_game + game).next();
  }
}

std::size_t Episodes::draw(std::size_t game) {
  return Random(draws_[game]++).below(static_cast<int>(pool_size_));
}

void Episodes::begin(std::size_t game, std::size_t pick) {
  events_[game] = StepEvent::dealt;
  ended_[game] = 0;
  steps_[game] = 0;
  picks_[game] = static_cast<std::uint32_t>(pick);
}

void Episodes::copy(std::size_t from, std::size_t to) {
  std::memmove(mask(to), mask(from), mask_bytes());
  events_[to] = events_[from];
  ended_[to] = ended_[from];
  steps_[to] = steps_[from];
  picks_[to] = picks_[from];
}

std::span<const std::uint32_t> Episodes::list_ended() { return list_equal(ended_, 1, listed_); }

std::span<const std::uint32_t> Episodes::list_strikes() {
  return list_equal(events_, static_cast<int>(StepEvent::strike), listed_);
}

// The loops below go over local spans, because a store of a byte could change any member, and the
// compiler would not use vectors.
void Episodes::count_step() {
  const std::span events(events_);
  const std::span steps(steps_);
  const std::span ended(ended_);
  const int limit = options_.step_limit;
  for (std::size_t game = 0; game < events.size(); ++game) {
    steps[game] += events[game] != StepEvent::dealt;
    const bool is_solved = events[game] == StepEvent::solved;
    const bool is_cut_off = steps[game] >= limit;
    ended[game] = is_solved | is_cut_off;
  }
}

void Episodes::report(const StepBuffers& buffers) const {
  const auto fill = [events = events_.data(), ended = ended_.data()](auto buffer, auto value_of) {
    for (std::size_t game = 0; game < buffer.size(); ++game) {
      buffer[game] = value_of(events[game], ended[game]);
    }
  };
  fill(buffers.rewards, [table = reward_table(options_.rewards)](StepEvent event, std::uint8_t) {
    return table[static_cast<int>(event)];
  });
  fill(buffers.terminated,
       [](StepEvent event, std::uint8_t) { return event == StepEvent::solved; });
  fill(buffers.truncated, [](StepEvent event, std::uint8_t ended) {
    return static_cast<std::uint8_t>(ended & (event != StepEvent::solved));
  });
  fill(buffers.refusals, [](StepEvent event, std::uint8_t) {
    return event < StepEvent::dealt ? static_cast<std::int8_t>(event) : std::int8_t{-1};
  });
  if (buffers.masks.empty()) return;
  bits_to_bytes(masks_.data(), spaces_.actions, buffers.masks);
  for_each_equal(ended_, 1, [&](std::size_t game) {
    std::fill_n(&buffers.masks[game * spaces_.actions], spaces_.actions, 1);
  });
}

}  // namespace beamcheck::detail
