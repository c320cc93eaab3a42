#pragma once

// A batch keeps each game's action mask as bits, so that they stay in the cache.

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace beamcheck {

/// Flips the bits of up to 24 actions from `first` on. Three bytes after theirs must exist.
inline void flip_actions(std::uint8_t* mask, std::size_t first, std::uint32_t bits) {
  static_assert(std::endian::native == std::endian::little);
  std::uint32_t word = 0;
  std::memcpy(&word, mask + first / 8, sizeof word);
  word ^= bits << first % 8;
  std::memcpy(mask + first / 8, &word, sizeof word);
}

inline bool allows(const std::uint8_t* mask, std::size_t action) {
  return (mask[action / 8] >> action % 8 & 1) != 0;
}

/// Appends a mask, given a test of each action's number.
void append_mask(std::vector<std::uint8_t>& masks, int actions, auto is_legal) {
  for (int action = 0; action < actions; ++action) {
    if (action % 8 == 0) masks.push_back(0);
    masks.back() |= static_cast<std::uint8_t>(is_legal(action) << action % 8);
  }
}

}  // namespace beamcheck
