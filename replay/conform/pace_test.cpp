#include "replay/conform/pace.hpp"

#include <gtest/gtest.h>

#include "replay/conform/url.hpp"

namespace beamcheck::conform {
namespace {

Pace pace_at(std::string_view url) { return pace_for(parse_url(url).value().host); }

TEST(Pace, IsFullOnLoopback) {
  for (const char* url : {"http://localhost", "http://LocalHost:8080/api", "http://127.0.0.1:1/",
                          "https://127.8.9.10", "http://[::1]:80", "http://[::1]"}) {
    EXPECT_EQ(pace_at(url), Pace{}) << url;
  }
}

TEST(Pace, IsGentleWithEveryOtherHost) {
  for (const char* url : {"https://example.test", "http://127.0.0.1.example.test",
                          "http://192.0.2.127", "http://localhost.example.test",
                          "http://example.test/localhost", "http://[2001:db8::1]:80"}) {
    EXPECT_EQ(pace_at(url), gentle_pace) << url;
  }
  EXPECT_LT(gentle_pace.runs, Pace{}.runs);
  EXPECT_GT(gentle_pace.pause.count(), 0);
}

}  // namespace
}  // namespace beamcheck::conform
