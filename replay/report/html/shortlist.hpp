#pragma once

#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

namespace beamcheck::html {

struct Budget {
  std::size_t items = 0;
  std::size_t bytes = 0;
};

/// Of all the items offered, in any order, those with the lowest keys that fit a budget. The very
/// lowest is kept whatever its size.
template <class Key, class Item>
class Shortlist {
 public:
  struct Kept {
    Item item;
    std::size_t bytes = 0;
  };

  explicit Shortlist(Budget budget) : budget_(budget) {}

  /// Keys must be distinct.
  void offer(const Key& key, const Item& item, std::size_t bytes) {
    if (lowest_dropped_ && *lowest_dropped_ < key) return;
    kept_.emplace(key, Kept{item, bytes});
    bytes_ += bytes;
    while (kept_.size() > 1 && (kept_.size() > budget_.items || bytes_ > budget_.bytes)) {
      const auto last = kept_.extract(std::prev(kept_.end()));
      bytes_ -= last.mapped().bytes;
      lowest_dropped_ = last.key();
    }
  }

  [[nodiscard]] const std::map<Key, Kept>& kept() const { return kept_; }

 private:
  Budget budget_;
  std::map<Key, Kept> kept_;
  std::size_t bytes_ = 0;
  std::optional<Key> lowest_dropped_;
};

}  // namespace beamcheck::html
