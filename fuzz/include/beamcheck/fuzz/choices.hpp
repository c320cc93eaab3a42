#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <span>

#include "beamcheck/random.hpp"

namespace beamcheck::fuzz {

/// The decisions of which a case is made.
class Choices {
 public:
  /// One from each byte, so that any bytes make a valid case and a small change to them makes a
  /// small change to it. Past their end every choice is the first.
  explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  /// Random ones, without end.
  explicit Choices(Random random) : random_(random) {}

  [[nodiscard]] bool exhausted() const { return bytes_.empty() && !random_; }

  /// For a `bound` from 1 to 256.
  int below(int bound) {
    if (bytes_.empty()) return random_ ? random_->below(bound) : 0;
    const int byte = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return byte % bound;
  }

  /// Both included.
  int between(int least, int most) { return least + below(most - least + 1); }

  bool one_in(int odds) { return below(odds) == odds - 1; }

  template <class Items>
  auto pick(const Items& items) {
    return items[below(static_cast<int>(std::size(items)))];
  }

  /// For details that are too many to have a byte each.
  Random fork() { return Random(random_ ? random_->next() : below(256)); }

 private:
  std::span<const std::uint8_t> bytes_;
  std::optional<Random> random_;
};

/// Random numbers that depend on every byte. They decide which inputs get costly cases, so that a
/// failure is reproducible but a fuzzer cannot steer towards them.
Random lottery_of(std::span<const std::uint8_t> bytes);

}  // namespace beamcheck::fuzz
