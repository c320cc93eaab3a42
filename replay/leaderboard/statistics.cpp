#include "replay/leaderboard/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace beamcheck::statistics {
namespace {

constexpr double critical_z = 1.959963984540054;

}  // namespace

void Sample::add(double value) {
  ++size_;
  if (value != 0) ++nonzero_;
  sum_ += value;
  sum_of_squares_ += value * value;
}

void Sample::pad_to(std::size_t size) { size_ = std::max(size_, size); }

double Sample::mean() const { return sum_ / static_cast<double>(size_); }

double Sample::variance() const {
  return std::max(0.0, sum_of_squares_ / static_cast<double>(size_) - mean() * mean());
}

// One percentile is not worth a dependency on Boost.Math. The table is SciPy's, and past it the
// Cornish-Fisher expansion (Abramowitz and Stegun, 26.7.5) is good to six places.
double critical_t(std::size_t degrees) {
  constexpr std::array first{12.706204736, 4.302652730, 3.182446305, 2.776445105, 2.570581836,
                             2.446911851,  2.364624252, 2.306004135, 2.262157163, 2.228138852,
                             2.200985160,  2.178812830, 2.160368656, 2.144786688, 2.131449546,
                             2.119905299,  2.109815578, 2.100922040, 2.093024054, 2.085963447};
  if (degrees <= first.size()) return first.at(degrees - 1);
  constexpr double z2 = critical_z * critical_z;
  constexpr std::array terms{((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92160,
                             (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384,
                             ((5 * z2 + 16) * z2 + 3) / 96, (z2 + 1) / 4, 1.0};
  double sum = 0;
  for (const double term : terms) sum = sum / static_cast<double>(degrees) + term;
  return critical_z * sum;
}

Interval wilson(double share, double trials) {
  constexpr double z = critical_z;
  const double centre = share + z * z / (2 * trials);
  const double spread = z * std::sqrt(share * (1 - share) / trials + z * z / (4 * trials * trials));
  const double scale = 1 + z * z / trials;
  return {std::clamp((centre - spread) / scale, 0.0, share),
          std::clamp((centre + spread) / scale, share, 1.0)};
}

Interval of_shares(const Sample& shares, double most_trials) {
  const auto sets = static_cast<double>(shares.size());
  const double share = shares.mean();
  const double widest = share * (1 - share);
  if (shares.size() < 2 || widest <= 0) return wilson(share, sets);
  // The spread is itself an estimate, which few sets give only roughly.
  const double trust = std::pow(critical_z / critical_t(shares.size() - 1), 2);
  const double variance = shares.variance();
  const double trials = variance > 0 ? trust * sets * widest / variance : most_trials;
  return wilson(share, std::max(sets, std::min(trials, most_trials)));
}

std::optional<Interval> of_mean(const Sample& values) {
  if (values.size() < 2) return std::nullopt;
  const std::size_t degrees = values.size() - 1;
  const double spread =
      critical_t(degrees) * std::sqrt(values.variance() / static_cast<double>(degrees));
  return Interval{values.mean() - spread, values.mean() + spread};
}

bool is_above_zero(const Sample& differences) {
  // Five differences share a sign by chance one time in 16, so a test at 95% needs at least six.
  constexpr std::size_t fewest_differences = 6;
  return differences.nonzero() >= fewest_differences && of_mean(differences).value().low > 0;
}

}  // namespace beamcheck::statistics
