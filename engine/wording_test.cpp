#include "engine/wording.hpp"

#include <gtest/gtest.h>

#include "beamcheck/game.hpp"

namespace beamcheck {
namespace {

TEST(Wording, NeverEchoesControlBytes) {
  EXPECT_EQ(describe_byte('x'), "'x'");
  EXPECT_EQ(describe_byte('\x7F'), "byte 0x7F");
  EXPECT_EQ(describe_text("a\x1B[0m\xFF"), "'a\\x1B[0m\\xFF'");
  EXPECT_EQ(describe_text(std::string(1000, 'a')), "'" + std::string(32, 'a') + "...'");
}

TEST(Wording, CountsInTheRightNumber) {
  EXPECT_EQ(counted(1, "battery"), "1 battery");
  EXPECT_EQ(counted(0, "battery"), "0 batteries");
  EXPECT_EQ(counted(2, "key"), "2 keys");
  EXPECT_EQ(counted(3, "warp"), "3 warps");
}

TEST(Wording, NamesEveryRefusalUpToTheLastAndNoneBeyond) {
  const int last = static_cast<int>(last_refusal);
  for (int code = 0; code <= last + 1; ++code)
    EXPECT_EQ(name(static_cast<Refusal>(code)).empty(), code > last) << code;
}

}  // namespace
}  // namespace beamcheck
