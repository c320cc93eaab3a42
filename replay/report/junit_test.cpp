#include "replay/report/junit.hpp"

#include <gtest/gtest.h>

#include <string>

namespace beamcheck::junit {
namespace {

TEST(Junit, CountsFailuresAndErrorsApart) {
  Counts counts;
  for (const Status status : {Status::passed, Status::failure, Status::error, Status::error})
    counts.add(status);
  EXPECT_NE(opening(counts).find(R"(tests="4" failures="1" errors="2")"), std::string::npos);
}

TEST(Junit, EscapesMarkupAndKeepsTheLinesOfTheDetails) {
  EXPECT_EQ(to_xml({"g", "<n>", Status::failure, "t", "\"m\"", "a&\nb"}),
            R"(<testcase classname="g" name="&lt;n&gt;"><failure type="t" message="&quot;m&quot;">)"
            "a&amp;\nb</failure></testcase>\n");
}

TEST(Junit, ReplacesCharactersThatXmlCannotHold) {
  EXPECT_EQ(
      to_xml({"g", "n", Status::passed, "", "", "\xEF\xBF\xBF"}),
      "<testcase classname=\"g\" name=\"n\"><system-out>\xEF\xBF\xBD</system-out></testcase>\n");
}

}  // namespace
}  // namespace beamcheck::junit
