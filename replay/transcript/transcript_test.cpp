#include "replay/transcript/transcript.hpp"

#include <gtest/gtest.h>

#include "replay/games/snapshot.hpp"
#include "replay/games/test_support.hpp"

namespace beamcheck {
namespace {

constexpr GameKind laser_game = GameKind::laser_reflect;

Transcript chosen(const SharedSetup& own, const SharedSetup& bound, GameKind game = laser_game) {
  ReadOptions options;
  if (bound) options.bound.bind(bound);
  Transcript transcript;
  transcript.own_setup.setup = own;
  choose_setup(transcript, game, options);
  return transcript;
}

TEST(ChooseSetup, PrefersTheOptionThenTheTranscript) {
  const SharedSetup corner = test::corner_level();
  const SharedSetup builtin = spec_of(laser_game).default_setup();
  struct Case {
    SharedSetup own, bound, played;
    std::string_view origin;
    bool is_overruled;
  };
  for (const Case& one : std::vector<Case>{
           {nullptr, nullptr, builtin, "builtin", false},
           {corner, nullptr, corner, "transcript", false},
           {nullptr, corner, corner, "option", false},
           {test::corner_level(), corner, corner, "option", false},
           {builtin, corner, corner, "option", true},
           {corner, test::slash_puzzle(), corner, "transcript", false},
       }) {
    const Transcript transcript = chosen(one.own, one.bound);
    EXPECT_TRUE(same_setup(*transcript.setup, *one.played)) << one.origin;
    EXPECT_EQ(name(transcript.origin), one.origin);
    EXPECT_EQ(transcript.setup_overruled, one.is_overruled) << one.origin;
    EXPECT_EQ(transcript.setup_findings.size(), one.is_overruled ? 1U : 0U) << one.origin;
  }
}

TEST(ChooseSetup, SaysWhatIsMissingOrDoesNotApply) {
  EXPECT_THROW(chosen(nullptr, nullptr, GameKind::reflection), ReadError);
  EXPECT_EQ(chosen(nullptr, test::slash_puzzle()).notes.list(),
            std::vector<std::string>{"--puzzle does not bind a game of laser-reflect"});
}

TEST(BoundSetups, TellTheLikeliestGame) {
  BoundSetups bound;
  EXPECT_EQ(bound.likeliest_game(), laser_game);
  bound.bind(test::slash_puzzle());
  EXPECT_EQ(bound.likeliest_game(), GameKind::reflection);
  EXPECT_FALSE(bound.binds_several());
  bound.bind(test::corner_level());
  EXPECT_TRUE(bound.binds_several());
}

Claim score_of(decltype(Claim::value) value) {
  const std::span names = field_names(laser_game);
  const auto field = std::ranges::find(names, "score") - names.begin();
  return {static_cast<std::size_t>(field), std::move(value)};
}

TEST(Claim, HoldsAlikeInBothForms) {
  const Session session(test::corner_level());
  for (const int score : {0, 1}) {
    EXPECT_EQ(score_of(json::Document(score)).holds(session), score == 0);
    EXPECT_EQ(score_of(ReplyValue(*test::Parsed(std::to_string(score)))).holds(session),
              score == 0);
  }
}

TEST(Transcript, IsWrittenAndLocatedAsANativeOne) {
  const test::Parsed action(R"({"type": "wait"})");
  Transcript transcript = chosen(nullptr, nullptr);
  transcript.id = 7;
  transcript.start.fields = {score_of(json::Document(0))};
  transcript.steps.push_back({{}, *action, {{}, {score_of(json::Document(2))}}, 12});
  transcript.findings = {{1, "state", "rewound"}};
  EXPECT_EQ(to_native(transcript), json::Document::parse(R"({
      "id": 7, "start": {"score": 0},
      "steps": [{"action": {"type": "wait"}, "expect": {"score": 2}}],
      "findings": [{"step": 1, "field": "state", "message": "rewound"}]})"));
  EXPECT_EQ(transcript.locate({"steps", 0U, "expect"}).value().place.line, 12U);
  EXPECT_FALSE(transcript.locate({"start"}));
}

TEST(KeepWords, StopsAtItsLimitAndNotAtTheAgentsOwnEllipsis) {
  Transcript transcript;
  keep_words(transcript, 1, "Let me think…\n\n  A mirror.  ");
  keep_words(transcript, 2, std::string(601, 'x') + "\nMore.");
  EXPECT_EQ(transcript.words[1], "Let me think…\nA mirror.");
  EXPECT_EQ(transcript.words[2], std::string(600, 'x') + "…");
}

}  // namespace
}  // namespace beamcheck
