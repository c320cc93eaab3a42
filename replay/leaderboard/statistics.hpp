#pragma once

#include <cstddef>
#include <optional>

// The leaderboard's intervals and its test. All are two-sided, at 95%.

namespace beamcheck::statistics {

struct Interval {
  double low = 0;
  double high = 0;
};

/// The sums of some values, from which their mean and their spread follow.
class Sample {
 public:
  void add(double value);
  /// Adds zeros, until it has this size.
  void pad_to(std::size_t size);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t nonzero() const { return nonzero_; }
  [[nodiscard]] double mean() const;
  /// The mean of the squared deviations.
  [[nodiscard]] double variance() const;

 private:
  std::size_t size_ = 0;
  std::size_t nonzero_ = 0;
  double sum_ = 0;
  double sum_of_squares_ = 0;
};

/// The 97.5th percentile of Student's distribution, for one degree of freedom or more.
double critical_t(std::size_t degrees);

/// Wilson's score interval. The trials need not be a whole number.
Interval wilson(double share, double trials);

/// For the mean of several sets' shares of successes. It is Wilson's, on as many trials as would
/// give that spread between the sets: at least one for each, and at most `most_trials`.
Interval of_shares(const Sample& shares, double most_trials);

/// Student's interval for the mean. None for fewer than two values.
std::optional<Interval> of_mean(const Sample& values);

/// Whether a paired t-test finds the differences to be above zero.
bool is_above_zero(const Sample& differences);

}  // namespace beamcheck::statistics
