#pragma once

// Makes a failing case simpler for as long as it goes on failing. To stop early, throw from
// `fails`.

#include <algorithm>
#include <functional>

#include "beamcheck/fuzz/cases.hpp"

namespace beamcheck::fuzz {

LaserCase shrunk(LaserCase failing, const std::function<bool(const LaserCase&)>& fails,
                 const Support& support = {});
ReflectionCase shrunk(ReflectionCase failing,
                      const std::function<bool(const ReflectionCase&)>& fails,
                      const Support& support = {});

/// Offers `cut(first, length)` runs of so many items, the longest first, and says whether it took
/// any. It works from the back, so a cut never moves the items that are still to be offered.
template <class Cut>
bool cut_runs(int count, Cut cut) {
  const int before = count;
  for (int length = count; length > 0; length = length == 1 ? 0 : (length + 1) / 2) {
    // Moves often undo each other in pairs, and a pair may start anywhere.
    const int stride = length == 2 ? 1 : length;
    for (int end = count; end >= length;) {
      const bool is_cut = cut(end - length, length);
      if (is_cut) count -= length;
      end -= is_cut ? length : stride;
    }
  }
  return count < before;
}

template <class Item>
std::vector<Item> without(std::vector<Item> items, int first, int length) {
  items.erase(items.begin() + first, items.begin() + first + length);
  return items;
}

/// Leaves out what a failing list does not need.
template <class Item, class Fails>
std::vector<Item> shortened(std::vector<Item> failing, Fails fails) {
  cut_runs(static_cast<int>(failing.size()), [&](int first, int length) {
    std::vector<Item> fewer = without(failing, first, length);
    if (!fails(fewer)) return false;
    failing = std::move(fewer);
    return true;
  });
  return failing;
}

}  // namespace beamcheck::fuzz
