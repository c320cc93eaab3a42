#include "beamcheck/reflection/edgework.hpp"

#include <climits>
#include "engine/reflection/icon_rules.hpp"
#include "engine/reflection/test_support.hpp"

namespace beamcheck::reflection {
namespace {

constexpr std::string_view sample_bomb =
    "5B 3H // *BOB CAR // [Parallel, Serial] [Empty] // AB3DE7";

std::string icons_of_bomb(std::string_view shorthand) {
  return icons_for(parse_edgework(shorthand).value()).glyphs();
}

TEST(Shorthand, ReadsSectionsInAnyOrderAndCase) {
  const Edgework wanted{"AB3DE7", 1, 2, {"BOB"}, {"CAR"}, {{"Parallel", "Serial"}, {}}};
  EXPECT_EQ(parse_edgework(sample_bomb).value(), wanted);
  EXPECT_EQ(parse_edgework("ab3de7//[parallel serial][]//car\u00A0*bob//3h 5b\n").value(), wanted);
  EXPECT_EQ(parse_edgework("10b5h AB3DE7").value(), parse_edgework("10B 5H AB3DE7").value());
  EXPECT_EQ(parse_edgework("0B 0H // AB3DE7").value(), parse_edgework("AB3DE7").value());
}

TEST(Shorthand, ReadsEachSpellingOfAPort) {
  const std::vector<std::string> usual{"DVI", "PS2", "RJ45", "StereoRCA"};
  const Edgework bomb = parse_edgework(
                            "[DVI-D, PS/2, RJ-45, Stereo RCA] [dvi,ps2,rj,rca] "
                            "[DVI D PS 2 RJ 45 Stereo RCA] AB3DE7")
                            .value();
  EXPECT_EQ(bomb.port_plates, (std::vector{usual, usual, usual}));
}

TEST(Shorthand, KeepsWhatModsBring) {
  EXPECT_EQ(parse_edgework("*NLL nll [hdmi, Component Video Serial] OYOYO1").value(),
            (Edgework{"OYOYO1", 0, 0, {"NLL"}, {"NLL"}, {{"HDMI", "COMPONENT VIDEO", "Serial"}}}));
}

TEST(Shorthand, NamesWhatCannotBe) {
  const std::vector<std::pair<std::string_view, std::string_view>> faults{
      {"2B 3H AB3DE7", "more holders than batteries"},
      {"1B 2B3H AB3DE7", "the second one given"},
      {"7B 3H AB3DE7", "at most two batteries"},
      {"1B AB3DE7", "1 battery in 0 holders"},
      {"-1B 1H AB3DE7", "'-1B' is negative"},
      {"1B 1H 2b AB3DE7", "'2B' is the second"},
      {"99999999999999999999B AB3DE7", "too large"},
      {"2147483648B 2147483648H AB3DE7", "too large"},
      {"banana AB3DE7", "unknown word 'banana'"},
      {"5BX1 AB3DE7", "unknown word '5BX1'"},
      {"] AB3DE7", "unknown word ']'"},
      {"\x1B AB3DE7", "unknown word '\\x1B'"},
      {"RCA AB3DE7", "on no plate"},
      {"[Serial [DVI] AB3DE7", "no closing ]"},
      {"[?] AB3DE7", "'?' is not the name of a port"},
      {"AB3DE7 CD4EF8", "two serial numbers"},
      {"1B 1H", "no serial number"},
      {"", "no serial number"},
  };
  for (const auto& [text, message] : faults) EXPECT_TRUE(fails_with(parse_edgework(text), message));
}

TEST(Edgework, IsRespeltOrRefused) {
  EXPECT_EQ(checked({"ab3de7", 0, 0, {"bob"}, {}, {{"dvi-d"}, {"Empty"}}}).value(),
            (Edgework{"AB3DE7", 0, 0, {"BOB"}, {}, {{"DVI"}, {}}}));
  EXPECT_TRUE(fails_with(checked({"AB3DE7", 0, -1, {}, {}, {}}), "negative number of AA"));
  EXPECT_TRUE(fails_with(checked({"AB3DE7", -1, 0, {}, {}, {}}), "negative number of D"));
  EXPECT_TRUE(fails_with(checked({"AB-DE7", 0, 0, {}, {}, {}}), "serial number 'AB-DE7'"));
  EXPECT_TRUE(fails_with(checked({"AB3DE7", 0, 0, {"*BOB"}, {}, {}}), "indicator '*BOB'"));
}

TEST(Edgework, ARandomBombHasFiveWidgets) {
  Random random(1);
  for (int bombs = 0; bombs < 200; ++bombs) {
    const Edgework bomb = random_edgework(random);
    EXPECT_EQ(checked(bomb).value(), bomb);
    EXPECT_EQ(bomb.d_holders + bomb.aa_holders + bomb.lit.size() + bomb.unlit.size() +
                  bomb.port_plates.size(),
              5U);
    EXPECT_EQ(bomb.serial.size(), 6U);
    EXPECT_EQ(bomb.serial.find_first_of("OY"), std::string::npos);
  }
}

TEST(IconRules, ExplainEachStep) {
  std::vector<std::string> changes;
  for (const IconStep& step : explain_icons(parse_edgework(sample_bomb).value())) {
    changes.push_back(step.change);
    EXPECT_EQ(IconList::parse(step.listing).value(), step.after);
  }
  EXPECT_EQ(changes, (std::vector<std::string>{"add / / / \\ \\ \\ | - O", "add L", "add / \\ \\",
                                               "add -", "add #", "add # O", "add / \\ | - # O L 7",
                                               "remove / \\ | - #", "remove O L"}));
}

TEST(IconRules, FollowTheSerialNumberIndicatorsAndPorts) {
  EXPECT_EQ(icons_of_bomb("BC3DF7"), "///\\\\\\|-##O7");
  EXPECT_EQ(icons_of_bomb("1C3DF7 *CAR"), "///\\\\\\|-#OJF");
  EXPECT_EQ(icons_of_bomb("AC3DF7 BOB"), "///\\\\\\|-#OL7");
  EXPECT_EQ(icons_of_bomb("BC3DF7 [DVI, PS2, RJ, RCA]"), "//\\\\\\||--##OL77");
  EXPECT_EQ(icons_of_bomb("BC3DF7 [HDMI] [hdmi] [USB]"), "//\\\\|-##O7");
}

TEST(IconRules, RemoveAsIfOneAtATime) {
  for (int widgets = 0; widgets < 40 * 40; ++widgets) {
    const Edgework bomb{"AB3DE7", widgets / 40, widgets % 40, {"BOB"}, {}, {}};
    const std::vector<IconStep> steps = explain_icons(bomb);
    IconList icons = steps[6].after;
    int owed = bomb.d_holders + bomb.aa_holders;
    for (int digit = 0; owed > 0 || icons.total() > 18; digit = (digit + 1) % icon_kinds) {
      if (icons.by_digit[digit] == 0) continue;
      --icons.by_digit[digit];
      --owed;
    }
    ASSERT_EQ(steps.back().after, icons) << widgets;
  }
}

TEST(IconRules, StopWhenNoIconIsLeft) {
  Edgework bomb{"AB3DE7", 0, 0, {}, {}, {}};
  for (int port = 0; port < 50; ++port) bomb.port_plates.push_back({std::to_string(port)});
  EXPECT_EQ(icons_for(bomb).total(), 0);
}

TEST(IconRules, StayShortAndExactForExtremeEdgework) {
  const std::vector<IconStep> steps = explain_icons({"AB3DE7", INT_MAX, INT_MAX, {}, {}, {}});
  EXPECT_EQ(steps[2].listing, "/ (2147483650 times) \\ (2147483650 times) | - O L");
  EXPECT_EQ(steps.back().after.glyphs(), "//////\\\\\\\\\\\\");
  for (const IconStep& step : steps) {
    EXPECT_LT((step.reason + step.change + step.listing + step.after.glyphs()).size(), 500U);
  }
}

TEST(Shorthand, SkipsAnEmptyPortAndEndsALongName) {
  const std::string long_name(32, 'X');
  EXPECT_EQ(parse_edgework("[Serial,] [" + long_name + " HDMI] AB3DE7").value().port_plates,
            (std::vector<std::vector<std::string>>{{"Serial"}, {long_name, "HDMI"}}));
}

TEST(Edgework, RefusesANameThatIsBlankOrNotAscii) {
  EXPECT_TRUE(fails_with(parse_edgework("*banana AB3DE7"), "unknown word '*banana'"));
  EXPECT_TRUE(fails_with(checked({"AB3DE7", 0, 0, {" "}, {}, {}}), "must be letters and digits"));
  EXPECT_TRUE(
      fails_with(checked({"AB3DE7", 0, 0, {}, {}, {{"Sérial"}}}), "not the name of a port"));
}

}  // namespace
}  // namespace beamcheck::reflection
