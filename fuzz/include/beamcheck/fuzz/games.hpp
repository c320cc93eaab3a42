#pragma once

// The generator of games. Ordinary ones are small, since faults show soonest there. Extreme ones
// push a size, a count, a length or an index to its limit, or well past what a byte can hold.

#include "beamcheck/fuzz/cases.hpp"
#include "beamcheck/fuzz/choices.hpp"

namespace beamcheck::fuzz {

// In each template, `Case` is LaserCase or ReflectionCase. They throw std::invalid_argument if the
// game has no side that is supported.

template <class Case>
Case ordinary_case(Choices& choices, const Support& support = {});

/// The kinds of extreme take turns as `number` counts up.
template <class Case>
Case extreme_case(std::size_t number, Choices& choices, const Support& support = {});

template <>
LaserCase ordinary_case(Choices& choices, const Support& support);
template <>
ReflectionCase ordinary_case(Choices& choices, const Support& support);
template <>
LaserCase extreme_case(std::size_t number, Choices& choices, const Support& support);
template <>
ReflectionCase extreme_case(std::size_t number, Choices& choices, const Support& support);

/// The same moves on a board that differs in one way at most, which is what fools a cache.
LaserCase sibling_of(LaserCase run, Choices& choices, const Support& support = {});
ReflectionCase sibling_of(ReflectionCase run, Choices& choices, const Support& support = {});

/// What a fuzzer's input stands for. About one in 128 is extreme.
template <class Case>
Case case_from(std::span<const std::uint8_t> bytes, const Support& support = {}) {
  Random lottery = lottery_of(bytes);
  const bool is_extreme = lottery.one_in(128);
  Choices choices = is_extreme ? Choices(Random(lottery.next())) : Choices(bytes);
  return is_extreme ? extreme_case<Case>(lottery.below(1 << 20), choices, support)
                    : ordinary_case<Case>(choices, support);
}

/// A seed's games, for an implementation that plays one after another. The first hundred hold every
/// kind of extreme.
template <class Case>
class Dealer {
 public:
  explicit Dealer(std::uint64_t seed, Support support = {})
      : choices_(Random(seed)), support_(std::move(support)) {}

  Case next() {
    constexpr std::size_t warm_up = 12;
    const std::size_t turn = dealt_++;
    if (turn >= warm_up && turn % 5 == 4) return sibling_of(latest_, choices_, support_);
    if (turn >= warm_up && turn % 5 % 2 == 0)
      return extreme_case<Case>(extremes_++, choices_, support_);
    return latest_ = ordinary_case<Case>(choices_, support_);
  }

 private:
  Choices choices_;
  Support support_;
  Case latest_;
  std::size_t dealt_ = 0;
  std::size_t extremes_ = 0;
};

enum class Play : std::uint8_t { ordinary, extreme };

/// Moves for a game whose boards are given. They go to its end, if that can be reached.
std::vector<laser::Action> moves_for(const laser::Game& game, Play play, Choices& choices,
                                     const Support& support = {});
std::vector<reflection::Action> moves_for(const reflection::Game& game,
                                          const std::optional<reflection::Board>& answer, Play play,
                                          Choices& choices, const Support& support = {});

}  // namespace beamcheck::fuzz
