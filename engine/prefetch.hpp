#pragma once

#include <cstddef>

namespace beamcheck {

/// Has memory fetch the whole of an object that will soon be read.
template <class Object>
void prefetch(const Object& object) {
  const auto* const bytes = reinterpret_cast<const char*>(&object);
  for (std::size_t at = 0; at < sizeof object; at += 64) __builtin_prefetch(bytes + at);
  __builtin_prefetch(bytes + sizeof object - 1);
}

}  // namespace beamcheck
