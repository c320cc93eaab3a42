#include "replay/games/snapshot.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "replay/games/test_support.hpp"

namespace beamcheck {
namespace {

bool holds(std::string_view field, const std::string& claim) {
  const auto names = field_names(GameKind::laser_reflect);
  return claim_holds(std::ranges::find(names, field) - names.begin(), *test::Parsed(claim),
                     Session(test::corner_level()));
}

std::string error_in(std::string_view field, const std::string& claim) {
  try {
    holds(field, claim);
  } catch (const ReadError& error) {
    return error.describe();
  }
  return "no error";
}

/// A list of actions from a letter each: `s` and `b` are the legal ones, and `n` is not.
std::string action_list(std::string_view letters) {
  json::Document list = json::Document::array();
  for (const char letter : letters) {
    const auto mirror = letter == 's' ? laser::Mirror::slash : laser::Mirror::backslash;
    list.push_back(to_json(letter == 'n' ? laser::Action::next_level()
                                         : laser::Action::place({0, 0}, mirror)));
  }
  return json::write(list);
}

TEST(Snapshot, WritesTheFieldsThatAStateHas) {
  EXPECT_EQ(json::write(snapshot(Session(test::corner_level()))),
            R"({"level":0,"phase":"playing","edits":0,"score":0,"gameOver":false,"beamEnd":"wall",)"
            R"("beamLength":1,"board":["*#","T#"]})");
}

TEST(Snapshot, CompareTellsClaimedFieldsFromWrongOnes) {
  using Names = std::vector<std::string_view>;
  const auto [claimed, wrong] =
      compare(*test::Parsed(R"({"strikes": 1, "phase": "playing", "probe": null})"),
              Session(test::slash_puzzle()));
  EXPECT_EQ(names_of(GameKind::reflection, claimed), (Names{"phase", "strikes"}));
  EXPECT_EQ(names_of(GameKind::reflection, wrong), Names{"strikes"});
}

TEST(Snapshot, MatchesItsOwnTextAndNoneThatIsOneByteOff) {
  Session session(test::corner_level());
  for (int step = 1; step <= 2; ++step) {
    session.play(laser::Action::place({0, 0}, laser::Mirror::backslash));
    const std::string text = json::write(snapshot(session));
    EXPECT_EQ(match(text, session), compare(*test::Parsed(text), session).claimed);
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char flipped = static_cast<char>(text[at] ^ 1);
      EXPECT_FALSE(match(std::string(text).replace(at, 1, 1, flipped), session)) << at;
      EXPECT_FALSE(match(std::string(text).erase(at, 1), session)) << at;
      EXPECT_FALSE(match(text.substr(0, at), session)) << at;
    }
  }
}

TEST(Snapshot, ChecksOneClaim) {
  EXPECT_TRUE(holds("edits", "0"));
  EXPECT_FALSE(holds("edits", "1"));
  EXPECT_FALSE(holds("ok", "true"));
  EXPECT_FALSE(holds("board", R"(["*#"])"));
  EXPECT_EQ(error_in("edits", R"("0")"), R"(expected an integer, found "0")");
}

TEST(Snapshot, LegalActionsAreASet) {
  for (const char* letters : {"sb", "bs", "sbs", "ssb"})
    EXPECT_TRUE(holds("legalActions", action_list(letters))) << letters;
  for (const char* letters : {"", "s", "ss", "sn", "sbn"})
    EXPECT_FALSE(holds("legalActions", action_list(letters))) << letters;
}

TEST(Snapshot, ALegalActionMustBeAnObjectEvenAfterAFalseOne) {
  EXPECT_FALSE(holds("legalActions", "[{}]"));
  EXPECT_EQ(error_in("legalActions", "[{}, 3]"), "[1]: expected an object, found 3");
}

}  // namespace
}  // namespace beamcheck
