#include "beamcheck/reflection/icons.hpp"

#include "engine/reflection/test_support.hpp"

namespace beamcheck::reflection {
namespace {

TEST(IconList, SortsIntoTimerOrder) {
  const IconList icons = IconList::parse("F J 7LO#-|\\//").value();
  EXPECT_EQ(icons.glyphs(), "//\\|-#OL7JF");
  EXPECT_EQ(icons.total(), 11);
  EXPECT_EQ(IconList::on(drawn({"/\\|-", "#OL7", "JF.@", "@../"})), icons);
}

TEST(IconList, NamesWhatIsNoIcon) {
  EXPECT_TRUE(fails_with(IconList::parse("/ @"), "'@' as character 3"));
  EXPECT_TRUE(fails_with(IconList::parse("."), "'.' as character 1"));
  EXPECT_TRUE(fails_with(IconList::parse("/\x1B"), "byte 0x1B"));
}

}  // namespace
}  // namespace beamcheck::reflection
