#include "beamcheck/reflection/clues.hpp"

#include "engine/reflection/test_support.hpp"

namespace beamcheck::reflection {
namespace {

TEST(Edges, AreNamedInListedOrder) {
  std::string names;
  for (const Edge edge : edges_of(4)) names += name(edge);
  EXPECT_EQ(names, "TATBTCTDBABBBCBDL1L2L3L4R1R2R3R4");
  for (const Edge edge : edges_of(max_side)) EXPECT_EQ(edge_named(name(edge)), edge);
}

TEST(Edges, OtherNamesAreNoEdge) {
  for (const char* text : {"", "T", "ta", "Ta", "l1", "TM", "T1", "TAA", "LA", "L0", "L01", "L-1",
                           "L13", "L1 ", "X1", "R99999999999"}) {
    EXPECT_EQ(edge_named(text).index, -1) << text;
    EXPECT_EQ(name(edge_named(text)), "?") << text;
  }
}

TEST(Clue, ReadsAColourAndALength) {
  EXPECT_EQ(Clue::parse("G5"), Clue(Colour::green, 5));
  EXPECT_EQ(Clue::parse("y317"), Clue(Colour::yellow, 317));
  EXPECT_EQ(name(Clue::parse("a16383").value()), "A16383");
  for (const char* text : {"", "G", "5", "G0", "G-1", "G5x", "X5", "G16384", "G99999999999"}) {
    EXPECT_FALSE(Clue::parse(text)) << text;
  }
}

TEST(Clues, CountEveryEntryIntoACell) {
  const Clues clues = trace(drawn({"/.@.", "...O", ".#..", "@..."}));
  const auto clue = [&](std::string_view edge) { return name(clues[edge_named(edge)]); };
  EXPECT_EQ(clue("TA"), "G1");
  EXPECT_EQ(clue("TB"), "Y5");
  EXPECT_EQ(clue("TC"), "G2");
  EXPECT_EQ(clue("BD"), "A3");
  EXPECT_EQ(clue("L2"), "A4");
  EXPECT_EQ(clue("R4"), "G14") << "through the warp, off the slash, and through the warp again";
}

}  // namespace
}  // namespace beamcheck::reflection
