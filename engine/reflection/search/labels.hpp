// What can cross a side of a cell: no beam at all, or a beam at some point of its course. A label
// names one of these as seen in one direction, so the same crossing seen from the other side has
// the reverse label. Labels run in chains, and each cell that a beam passes moves it one along.
#pragma once

#include <vector>

#include "engine/reflection/search/layout.hpp"

namespace beamcheck::reflection::search {

class Labels {
 public:
  /// A weight for each label.
  using Weights = std::vector<float>;

  /// No beam. It is its own reverse, and passes through cells unchanged.
  static constexpr int dark = 0;

  /// The number of labels is a multiple of this, for the sake of vector instructions.
  static constexpr int lanes = 8;

  explicit Labels(const Layout& layout);

  [[nodiscard]] int size() const { return static_cast<int>(reverse_.size()); }
  [[nodiscard]] int reverse(int label) const { return reverse_[label]; }

  /// A laser's beam as it comes onto the board.
  [[nodiscard]] int start(int laser) const { return starts_[laser]; }

  /// A beam that the next cell must turn back, and one that it must absorb.
  [[nodiscard]] int turning_back() const { return turning_back_; }
  [[nodiscard]] int absorbed() const { return absorbed_; }

  /// The weights one cell further on. Beams that cannot pass another cell are lost.
  void pass(const Weights& before, Weights& after) const;

 private:
  int add_chain(int length);
  int add_dead_end(const Layout& layout, Colour colour);

  std::vector<int> reverse_{dark};
  Weights passes_{0};  // 1 where the next label follows from this one, or else 0.
  std::vector<int> starts_;
  int turning_back_ = 0;
  int absorbed_ = 0;
};

}  // namespace beamcheck::reflection::search
