#include "engine/reflection/icon_ledger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/optics/piece_rules.hpp"

namespace beamcheck::reflection {
namespace {

/// Such as "/ / \", or "/ (100 times) \".
std::string spell_counts(const IconCounts& counts) {
  constexpr int most_spelt_out = 12;
  std::string text;
  for (int digit = 0; digit < icon_kinds; ++digit) {
    const char icon = glyph(icon_for_digit(digit));
    if (counts[digit] > most_spelt_out) {
      text += fmt::format(" {} ({} times)", icon, counts[digit]);
    } else {
      for (int copy = 0; copy < counts[digit]; ++copy) text += {' ', icon};
    }
  }
  return text.empty() ? "nothing" : text.substr(1);
}

}  // namespace

IconCounts counts_of(std::initializer_list<Piece> icons) {
  IconCounts counts{};
  for (const Piece icon : icons) ++counts[digit_for_icon(icon)];
  return counts;
}

std::int64_t total_of(const IconCounts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
}

void IconLedger::add(std::string reason, const IconCounts& added) {
  for (int digit = 0; digit < icon_kinds; ++digit) counts_[digit] += added[digit];
  record(std::move(reason), "add", added);
}

void IconLedger::remove(std::string reason, std::int64_t count) {
  IconCounts removed = counts_;
  count = std::min(count, size());
  while (count > 0) {
    count -= take_whole_rounds(count - 1);
    count -= take_next();
  }
  for (int digit = 0; digit < icon_kinds; ++digit) removed[digit] -= counts_[digit];
  record(std::move(reason), "remove", removed);
}

/// A whole round ends where it began, so many can go at once. Returns how many icons went.
std::int64_t IconLedger::take_whole_rounds(std::int64_t most) {
  const auto kinds = icon_kinds - std::ranges::count(counts_, 0);
  std::int64_t rounds = most / kinds;
  for (const std::int64_t count : counts_) {
    if (count > 0) rounds = std::min(rounds, count);
  }
  for (std::int64_t& count : counts_) {
    if (count > 0) count -= rounds;
  }
  return rounds * kinds;
}

int IconLedger::take_next() {
  std::int64_t& count = counts_[next_digit_];
  next_digit_ = (next_digit_ + 1) % icon_kinds;
  if (count == 0) return 0;
  --count;
  return 1;
}

void IconLedger::record(std::string reason, std::string_view verb, const IconCounts& change) {
  IconList after;
  std::ranges::transform(counts_, after.by_digit.begin(), [](std::int64_t count) {
    return static_cast<int>(std::min<std::int64_t>(count, max_cells));
  });
  steps_.push_back(
      {std::move(reason),
       total_of(change) == 0 ? "no change" : fmt::format("{} {}", verb, spell_counts(change)),
       after, spell_counts(counts_)});
}

}  // namespace beamcheck::reflection
