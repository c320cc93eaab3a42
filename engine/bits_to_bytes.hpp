#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace beamcheck {

/// How many bytes after the last of some rows of bits may be read.
inline constexpr std::size_t bits_padding = 8;

/// Writes rows of `width` bits, lowest first, as bytes of 0 or 1 until `bytes` is full. Each row of
/// `bits` begins on a new byte.
void bits_to_bytes(const std::uint8_t* bits, std::size_t width, std::span<std::uint8_t> bytes);

}  // namespace beamcheck
