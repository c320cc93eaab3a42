#pragma once

#include <cstdint>
#include <iterator>
#include <span>

namespace beamcheck::fuzz {

/// Bytes read as decisions, one each, so that any bytes make a valid case and a small change to
/// them makes a small change to it. Past their end every choice is the first.
class Choices {
 public:
  explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool exhausted() const { return bytes_.empty(); }

  /// For a `bound` from 1 to 256.
  int below(int bound) {
    if (exhausted()) return 0;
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

 private:
  std::span<const std::uint8_t> bytes_;
};

}  // namespace beamcheck::fuzz
