#include "engine/reflection/icon_ledger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/optics/piece_rules.hpp"

namespace beamcheck::reflection {
namespace {

/// Such as "/ / \", or "/ (100 times) \".
std::string spell_heap(const IconHeap& heap) {
  constexpr int most_spelt_out = 12;
  std::string text;
  for (int digit = 0; digit < icon_kinds; ++digit) {
    const char icon = glyph(icon_for_digit(digit));
    if (heap[digit] > most_spelt_out) {
      text += fmt::format(" {} ({} times)", icon, heap[digit]);
    } else {
      for (int copy = 0; copy < heap[digit]; ++copy) text += {' ', icon};
    }
  }
  return text.empty() ? "nothing" : text.substr(1);
}

}  // namespace

IconHeap heap_of(std::initializer_list<Piece> icons) {
  IconHeap heap{};
  for (const Piece icon : icons) ++heap[digit_for_icon(icon)];
  return heap;
}

std::int64_t heap_size(const IconHeap& heap) {
  return std::accumulate(heap.begin(), heap.end(), std::int64_t{0});
}

void IconLedger::add(std::string reason, const IconHeap& added) {
  for (int digit = 0; digit < icon_kinds; ++digit) heap_[digit] += added[digit];
  record(std::move(reason), "add", added);
}

void IconLedger::remove(std::string reason, std::int64_t count) {
  IconHeap removed = heap_;
  count = std::min(count, size());
  while (count > 0) {
    count -= take_whole_rounds(count - 1);
    count -= take_next();
  }
  for (int digit = 0; digit < icon_kinds; ++digit) removed[digit] -= heap_[digit];
  record(std::move(reason), "remove", removed);
}

/// A whole round ends where it began, so many can go at once. Returns how many icons went.
std::int64_t IconLedger::take_whole_rounds(std::int64_t most) {
  const auto kinds = icon_kinds - std::ranges::count(heap_, 0);
  std::int64_t rounds = most / kinds;
  for (const std::int64_t count : heap_) {
    if (count > 0) rounds = std::min(rounds, count);
  }
  for (std::int64_t& count : heap_) {
    if (count > 0) count -= rounds;
  }
  return rounds * kinds;
}

int IconLedger::take_next() {
  std::int64_t& count = heap_[next_digit_];
  next_digit_ = (next_digit_ + 1) % icon_kinds;
  if (count == 0) return 0;
  --count;
  return 1;
}

void IconLedger::record(std::string reason, std::string_view verb, const IconHeap& change) {
  IconList after;
  std::ranges::transform(heap_, after.by_digit.begin(), [](std::int64_t count) {
    return static_cast<int>(std::min<std::int64_t>(count, max_cells));
  });
  steps_.push_back(
      {std::move(reason),
       heap_size(change) == 0 ? "no change" : fmt::format("{} {}", verb, spell_heap(change)), after,
       spell_heap(heap_)});
}

}  // namespace beamcheck::reflection
