#include "replay/frontends/http/api.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "replay/games/test_support.hpp"

namespace beamcheck::serve {
namespace {

json::Document body_of(const Response& response) { return json::Document::parse(response.json); }

TEST(Api, PlaysAMoveOnTheStateThatItIsSent) {
  const Api api{BoundSetups(test::corner_level())};
  const auto start = body_of(api.answer({"GET", "/api/games/laser-reflect/init"}));
  const auto reply_to = [&](const Action& action) {
    const std::string body =
        json::write({{"state", start.at("state")}, {"action", to_json(action)}});
    return body_of(api.answer({"POST", "/api/games/laser-reflect/action", {}, body}));
  };
  const auto solved = reply_to(laser::Action::place({0, 0}, laser::Mirror::backslash));
  EXPECT_EQ(solved.at("observation").at("phase"), "solved");
  EXPECT_EQ(solved.at("score"), 1);
  const auto refused = reply_to(laser::Action::next_level());
  EXPECT_EQ(refused.at("error"), "not_solved");
  EXPECT_FALSE(refused.contains("state"));
}

TEST(Api, DealsAPuzzleBySeedWithoutItsAnswer) {
  const auto reply =
      body_of(Api({}).answer({"GET", "/api/games/reflection/init", {{"seed", "7"}}}));
  const json::Document puzzle = to_json(*spec_of(GameKind::reflection).setup_for_seed(7));
  EXPECT_EQ(reply.at("observation").at("clues"), puzzle.at("clues"));
  EXPECT_NE(reply.at("observation").at("board"), puzzle.at("board"));
  EXPECT_FALSE(reply.at("observation").contains("seedCode"));
}

TEST(Api, RejectsBadRequests) {
  const Api api({});
  EXPECT_EQ(api.answer({"GET", "/api/games/chess/init"}).status, 404);
  EXPECT_EQ(api.answer({"GET", "/api/games/reflection/action"}).allow, "POST");
  EXPECT_EQ(api.answer({"GET", "/api/games/reflection/init", {{"seed", "x"}}}).status, 400);
  EXPECT_EQ(api.answer({"POST", "/api/games/reflection/action", {}, std::string("{")}).status, 400);
}

TEST(Api, FailsACallThatCannotBeLogged) {
  std::vector<std::string> lines;
  const auto keep_only_the_first = [&](std::string line) {
    lines.push_back(std::move(line));
    return lines.size() == 1;
  };
  const Api api({}, keep_only_the_first);
  const Request init{"GET", "/api/games/laser-reflect/init", {{"agent", "ann"}}};
  const std::string run = body_of(api.answer(init)).at("state").at("run");
  EXPECT_TRUE(lines.at(0).starts_with(R"({"run":")" + run +
                                      R"(","game":"laser-reflect","agent":"ann","status":200,)"));
  EXPECT_EQ(api.answer(init).status, 500);
}

}  // namespace
}  // namespace beamcheck::serve
