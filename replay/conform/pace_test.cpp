#include "replay/conform/pace.hpp"

#include <gtest/gtest.h>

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

TEST(Url, IsCutIntoItsParts) {
  const Url url = parse_url("http://[::1]:80/api/games/").value();
  EXPECT_EQ(url.origin, "http://[::1]:80");
  EXPECT_EQ(url.host, "::1");
  EXPECT_EQ(url.path, "/api/games");
}

TEST(Url, IsRefusedWhereItsHostIsInDoubt) {
  for (const char* url :
       {"localhost:80", "ftp://localhost", "http://", "http://:80", "http://localhost@example.test",
        "http://localhost:99999", "http://localhost:80:80", "http://localhost?x", "http://[::1"}) {
    EXPECT_FALSE(parse_url(url)) << url;
  }
}

}  // namespace
}  // namespace beamcheck::conform
