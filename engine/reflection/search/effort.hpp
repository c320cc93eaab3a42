// The search's clock. It counts work and not time, so that every run takes the same course.
#pragma once

#include <cstdint>
#include <functional>

namespace beamcheck::reflection::search {

class Effort {
 public:
  explicit Effort(const std::function<bool()>& should_give_up) : should_give_up_(should_give_up) {}

  /// A unit is about what it takes to look at one beam's next move.
  void spend(std::int64_t units) {
    spent_ += units;
    if (spent_ < next_poll_ || gave_up_) return;
    next_poll_ = spent_ + units_between_polls;
    gave_up_ = should_give_up_ && should_give_up_();
  }

  [[nodiscard]] std::int64_t spent() const { return spent_; }
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  static constexpr std::int64_t units_between_polls = 10'000;  // About a millisecond.

  const std::function<bool()>& should_give_up_;
  std::int64_t spent_ = 0;
  std::int64_t next_poll_ = units_between_polls;
  bool gave_up_ = false;
};

}  // namespace beamcheck::reflection::search
