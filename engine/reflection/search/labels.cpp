#include "engine/reflection/search/labels.hpp"

#include <algorithm>

namespace beamcheck::reflection::search {

Labels::Labels(const Layout& layout) : starts_(layout.lasers.size()) {
  turning_back_ = add_dead_end(layout, Colour::yellow);
  absorbed_ = add_dead_end(layout, Colour::ash);
  for (int index = 0; index < layout.laser_count(); ++index) {
    const Laser& laser = layout.lasers[index];
    if (laser.colour != Colour::green) {
      starts_[index] = (laser.colour == Colour::ash ? absorbed_ : turning_back_) + 1 - laser.reach;
    } else {
      const int first_partner = std::countr_zero(laser.partners);
      starts_[index] = first_partner < index ? starts_[first_partner] : add_chain(laser.reach + 1);
    }
  }
  while (size() % lanes != 0) add_chain(1);
}

void Labels::pass(const Weights& before, Weights& after) const {
  after[dark] = before[dark];
  for (int label = 1; label < size(); ++label) {
    after[label] = before[label - 1] * passes_[label - 1];
  }
}

/// Returns the first label of a chain that reads the same backwards.
int Labels::add_chain(int length) {
  const int first = size();
  for (int rest = length - 1; rest >= 0; --rest) {
    reverse_.push_back(first + rest);
    passes_.push_back(rest > 0 ? 1 : 0);
  }
  return first;
}

/// One chain serves all yellow or all ash beams: towards the cell where they end, and then away
/// from it. Returns the last label of the first half.
int Labels::add_dead_end(const Layout& layout, Colour colour) {
  int longest = 1;
  for (const Laser& laser : layout.lasers) {
    if (laser.colour == colour) longest = std::max(longest, laser.reach);
  }
  const int last = add_chain(2 * longest) + longest - 1;
  passes_[last] = 0;
  return last;
}

}  // namespace beamcheck::reflection::search
