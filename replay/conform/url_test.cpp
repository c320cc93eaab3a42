#include "replay/conform/url.hpp"

#include <gtest/gtest.h>

namespace beamcheck::conform {
namespace {

TEST(Url, IsCutIntoItsParts) {
  const Url url = parse_url("http://[::1]:80/api/games/").value();
  EXPECT_EQ(url.origin, "http://[::1]:80");
  EXPECT_EQ(url.host, "::1");
  EXPECT_EQ(url.path, "/api/games");
}

TEST(Url, IsRefusedWhereItsHostIsInDoubt) {
  for (const char* url :
       {"localhost:80", "ftp://localhost", "http://", "http://:80", "http://localhost@example.test",
        "http://localhost:99999", "http://localhost:80:80", "http://localhost?x", "http://[::1",
        "http://localhost:0", "http://local host", "http://localhost#x"}) {
    EXPECT_FALSE(parse_url(url)) << url;
  }
}

}  // namespace
}  // namespace beamcheck::conform
