#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace beamcheck {

/// FNV-1a. Reports hold these hashes, so they are the same in every release and on every platform.
class StableHash {
 public:
  StableHash& add(std::string_view text) {
    for (const char c : text) mix(static_cast<unsigned char>(c));
    return *this;
  }

  /// Each is one step, which is faster than a byte at a time. The shift keeps high bits in play.
  template <class... Numbers>
  StableHash& add_numbers(Numbers... numbers) {
    ((mix(static_cast<std::uint64_t>(numbers)), value_ ^= value_ >> 29), ...);
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

  static constexpr std::size_t text_size = 16;

  [[nodiscard]] std::string text() const {
    std::string digits(text_size, '0');
    for (std::size_t i = 0; i < text_size; ++i)
      digits[i] = "0123456789abcdef"[value_ << 4 * i >> 60];
    return digits;
  }

 private:
  void mix(std::uint64_t bits) { value_ = (value_ ^ bits) * 0x100000001b3; }

  std::uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace beamcheck
