#include "engine/reflection/search/supply.hpp"

namespace beamcheck::reflection::search {

constexpr std::array<GroupSet, any_filling + 1> groups_holding = [] {
  std::array<GroupSet, any_filling + 1> table{};
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const PieceSet whole = groups[group];
    for (PieceSet part = whole; part != 0; part = (part - 1) & whole) table[part] |= 1U << group;
  }
  return table;
}();

Supply::Supply(const PerFilling<int>& stock) {
  for (std::size_t group = 0; group < groups.size(); ++group) {
    int total = 0;
    for_each_bit(groups[group], [&](int kind) { total += stock[kind]; });
    spare_[group] = static_cast<std::uint8_t>(total);
    if (total == 0) used_up_ |= 1U << group;
  }
}

}  // namespace beamcheck::reflection::search
