#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace beamcheck {

/// SplitMix64 (Steele, Lea and Flood, 2014), with its own bounded draw and shuffle: those of the
/// standard library differ from one implementation to the next.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// A number from 0 up to, but not including, a positive `bound`. The bias is below 2^-32.
  constexpr int below(int bound) {
    return static_cast<int>(next() % static_cast<std::uint64_t>(bound));
  }

  constexpr bool one_in(int odds) { return below(odds) == 0; }

  /// A random one of `items`, which must not be empty.
  template <class Items>
  constexpr auto pick(const Items& items) {
    return items[below(static_cast<int>(std::size(items)))];
  }

  template <class Items>
  constexpr void shuffle(Items& items) {
    for (int left = static_cast<int>(std::size(items)); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace beamcheck
