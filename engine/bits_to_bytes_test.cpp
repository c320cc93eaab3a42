#include "engine/bits_to_bytes.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "beamcheck/random.hpp"
#include "engine/test_targets.hpp"

namespace beamcheck {
namespace {

class BitsToBytes : public OnEachTarget {};

TEST_P(BitsToBytes, WritesEachBitAndNothingElse) {
  constexpr std::uint8_t untouched = 7;
  constexpr std::size_t margin = 64;
  Random random(1);
  for (const std::size_t width : {1, 7, 8, 9, 16, 31, 32, 64, 65, 200}) {
    for (const std::size_t rows : {1, 2, 3, 11}) {
      const std::size_t row_bytes = (width + 7) / 8;
      std::vector<std::uint8_t> bits(rows * row_bytes + bits_padding);
      for (std::uint8_t& byte : bits) byte = static_cast<std::uint8_t>(random.below(256));

      const std::size_t start = random.below(margin);
      std::vector bytes(start + rows * width + margin, untouched);
      std::vector expected = bytes;
      for (std::size_t i = 0; i < rows * width; ++i) {
        const std::size_t col = i % width;
        expected[start + i] = bits[i / width * row_bytes + col / 8] >> col % 8 & 1;
      }
      bits_to_bytes(bits.data(), width, std::span(bytes).subspan(start, rows * width));
      EXPECT_EQ(bytes, expected) << rows << " rows of " << width;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, BitsToBytes, OnEachTarget::targets(), OnEachTarget::name);

}  // namespace
}  // namespace beamcheck
