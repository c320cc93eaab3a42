#pragma once

#include <fmt/format.h>

#include <concepts>
#include <cstddef>
#include <stdexcept>
#include <string_view>

namespace beamcheck {

/// Throws std::invalid_argument unless a caller's buffer has the size that it must.
inline void require_size(std::string_view name, std::size_t given, std::size_t needed) {
  if (given == needed) return;
  throw std::invalid_argument(fmt::format("{} has {} items; it must have {}", name, given, needed));
}

/// Throws std::invalid_argument unless `index` is that of one of `count` things.
void require_index(std::string_view thing, std::integral auto index, std::size_t count) {
  if (static_cast<std::size_t>(index) < count) return;
  throw std::invalid_argument(fmt::format("there is no {} {} among {}", thing, index, count));
}

}  // namespace beamcheck
