#include "beamcheck/reflection/seed_code.hpp"

#include <set>
#include "engine/reflection/site_limits.hpp"
#include "engine/reflection/test_support.hpp"

namespace beamcheck::reflection {
namespace {

TEST(SeedCode, SpellsABoardBothWays) {
  const Board board = drawn({"@L\\O.", ".O./\\", "\\/-\\/", "#7@-|", "\\/.#."});
  EXPECT_EQ(encode_seed_code(board).value(), "[§AGBLUfK;0MUFA");
  EXPECT_EQ(decode_seed_code("[§AGBLUfK;0MUFA").value(), board);
  EXPECT_EQ(decode_seed_code(" \t\u00A0[§AGBLUfK;0MUFA\u00A0\r\n").value(), board);
}

TEST(SeedCode, HasACharacterForEachPairOfCells) {
  constexpr std::string_view glyphs = "./\\|-#O@L7";
  std::set<std::string> codes;
  for (const char first : glyphs) {
    for (const char second : glyphs) {
      const bool one_warp = (first == '@') != (second == '@');
      const std::string row{first, second, '.', '.'};
      const Board board = drawn({row, "....", "....", one_warp ? "@..." : "...."});
      const std::string code = encode_seed_code(board).value();
      EXPECT_EQ(decode_seed_code(code).value(), board);
      codes.insert(code);
    }
  }
  EXPECT_EQ(codes.size(), 100U);
}

TEST(SeedCode, MirrorsWhenItMustOrMay) {
  const auto code = [](std::string_view row, bool prefer_mirrored) {
    return encode_seed_code(drawn({row, "....", "....", "...."}), prefer_mirrored);
  };
  EXPECT_EQ(code("J...", false).value(), "AIAAAAAA");
  EXPECT_EQ(code("L...", true).value(), "RAAAAAAA");
  EXPECT_EQ(code("/...", false).value(), "KAAAAAAA");
  EXPECT_EQ(code("/...", true).value(), "ACAAAAAA");
  EXPECT_TRUE(fails_with(code("F7..", false), "mixes J or F with L or 7"));
}

TEST(SeedCode, NamesWhatIsWrong) {
  EXPECT_TRUE(fails_with(decode_seed_code("§A AAAAAA"), "' ' as character 3"));
  EXPECT_TRUE(fails_with(decode_seed_code("AAA’AAAA"), "U+2019 as character 4"));
  EXPECT_TRUE(fails_with(decode_seed_code("A\x1B"), "byte 0x1B as character 2"));
  EXPECT_TRUE(fails_with(decode_seed_code("A\xE2\x82"), "byte 0xE2 as character 2"));
  EXPECT_TRUE(fails_with(decode_seed_code(" "), "has 0 characters"));
  EXPECT_TRUE(fails_with(decode_seed_code("§§§§§§§"), "has 7 characters"));
  EXPECT_TRUE(fails_with(decode_seed_code("A"), "8, 15, 18, 28, 32, 45, 50, 66 or 72"));
  EXPECT_TRUE(
      fails_with(decode_seed_code("AAAAABAAAAAAAAA"), "character 6 of the seed code puts '/'"));
  EXPECT_TRUE(fails_with(decode_seed_code("QAAAAAAA"), "1 warp"));
  EXPECT_TRUE(fails_with(decode_seed_code("Q>AAAAAA"), "3 warps"));
}

TEST(SeedCode, KnowsWhatTheSiteTakes) {
  for (const auto& [side, most] : {std::pair{4, 14}, {5, 20}, {6, 30}}) {
    Board board = Board::blank(side).value();
    for (int icons = 1; icons <= most + 1; ++icons) {
      board.set({(icons - 1) / side, (icons - 1) % side}, Piece::square);
      EXPECT_EQ(why_site_refuses(board).has_value(), icons < 3 || icons > most) << board;
    }
  }
}

TEST(SeedCode, ShowsAStrangeCharacterOnlyIfItIsSafeToPrint) {
  EXPECT_TRUE(fails_with(decode_seed_code("Aж"), "U+0436 (ж) as character 2"));
  EXPECT_TRUE(fails_with(decode_seed_code("A\xC2\x9B"), "U+009B as character 2"));
  EXPECT_TRUE(fails_with(decode_seed_code("A\xFF"), "byte 0xFF as character 2"));
  EXPECT_TRUE(fails_with(decode_seed_code("A\xE2!!"), "byte 0xE2 as character 2"));
}

}  // namespace
}  // namespace beamcheck::reflection
