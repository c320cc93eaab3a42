#include "replay/games/action_list.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "replay/games/reply.hpp"
#include "replay/games/test_support.hpp"
#include "replay/text/node.hpp"

namespace beamcheck {
namespace {

TEST(ActionList, IsReadAsItIsWrittenAndBecomesTheSameJson) {
  Session session(test::setup_from(GameKind::laser_reflect, R"([{
      "grid": ["............", "...........T"], "source": {"row": 0, "col": -1, "dir": "right"}}])"));
  session.play(laser::Action::place({1, 0}, laser::Mirror::slash));
  const json::Document list = field_value(session, "legalActions");
  const std::string text = json::write({{"ok", true}, {"legalActions", list}, {"score", 0}});
  json::Parser parser;
  json::Store store(parser);

  const auto reply = parse_abridged(text, "/legalActions", {}, store);
  ASSERT_TRUE(reply);
  EXPECT_TRUE(reply->legal_actions->is_exactly_legal(session));
  EXPECT_FALSE(reply->legal_actions->is_exactly_legal(Session(session.shared_setup())));
  EXPECT_FALSE(reply->legal_actions->is_exactly_legal(Session(test::slash_puzzle())));
  EXPECT_EQ(json::to_document(reply->legal_actions->element()), list);
  EXPECT_FALSE(parse_abridged(text, "/response/legalActions", {}, store));
}

}  // namespace
}  // namespace beamcheck
