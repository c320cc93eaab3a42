#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/reflection/icon_rules.hpp"

namespace beamcheck::reflection {

/// How many there are of each icon, by digit. Part-way through the rules, an `int` is too small.
using IconCounts = std::array<std::int64_t, icon_kinds>;

IconCounts counts_of(std::initializer_list<Piece> icons);
std::int64_t total_of(const IconCounts& counts);

/// An icon list in the making, which keeps a record of each change.
class IconLedger {
 public:
  void add(std::string reason, const IconCounts& added);

  /// Takes one of each icon in turn, from where the last removal stopped.
  void remove(std::string reason, std::int64_t count);

  [[nodiscard]] std::int64_t size() const { return total_of(counts_); }
  [[nodiscard]] std::vector<IconStep> steps() && { return std::move(steps_); }

 private:
  std::int64_t take_whole_rounds(std::int64_t most);
  int take_next();
  void record(std::string reason, std::string_view verb, const IconCounts& change);

  IconCounts counts_{};
  int next_digit_ = 0;
  std::vector<IconStep> steps_;
};

}  // namespace beamcheck::reflection
