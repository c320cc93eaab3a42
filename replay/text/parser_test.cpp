#include "replay/text/parser.hpp"

#include <gtest/gtest.h>

namespace beamcheck::json {
namespace {

using namespace std::string_literals;

Record record_of(const std::string& text) { return {text, {3, 5}, 0, {}}; }

/// The value as strict JSON, or the error.
std::string parsed(const std::string& text) {
  Parser parser;
  const auto value = parser.parse(record_of(text));
  return value ? simdjson::minify(*value) : value.error();
}

TEST(Parser, IgnoresCommentsAndTrailingCommas) {
  EXPECT_EQ(parsed("{\"a//\": [1, /* \xFF */ ], // \"\n \"b\": \",]\",}"),
            R"({"a//":[1],"b":",]"})");
}

TEST(Parser, FindsNoValueInAViewOfNothing) {
  Parser parser;
  Store store(parser);
  EXPECT_TRUE(store.parse("1"));
  EXPECT_FALSE(store.parse(std::string_view()));
}

TEST(Parser, AStoreKeepsEveryValueWhole) {
  // The number's bits look like a string's word on simdjson's tape.
  const std::vector<std::string> texts{"[]", R"({"a":["","\n"],"b":2449958197289549999})",
                                       '"' + std::string(100'000, 'x') + '"', R"([0.5,"last"])"};
  Parser parser;
  Store store(parser);
  std::vector<Element> values;
  for (const std::string& text : texts) values.push_back(store.parse(text).value());
  for (std::size_t i = 0; i < texts.size(); ++i) EXPECT_EQ(simdjson::minify(values[i]), texts[i]);
}

TEST(Parser, ReadsWhatIsNoNumberAsAFraction) {
  EXPECT_EQ(parsed(R"([NaN,Infinity,-Infinity,"NaN"])"), R"([0.5,0.5,0.5,"NaN"])");
}

TEST(Parser, ReadsAHugeNumberAsAHugeDoubleOfItsSign) {
  Parser parser;
  for (const std::string number : {"18446744073709551616", "-9223372036854775809", "1e309",
                                   "-1e999", "2.5E+99999999999999999999"}) {
    const double read = parser.parse(record_of("[" + number + "]")).value().at(0).get_double();
    EXPECT_GE(number.starts_with('-') ? -read : read, 1e307) << number;
  }
  // States that differ only in such an integer must still differ.
  EXPECT_NE(parsed("[18446744073709551616]"), parsed("[18446744073709551617]"));
  EXPECT_EQ(parsed("[18446744073709551615,-9223372036854775808,]"),
            "[18446744073709551615,-9223372036854775808]");
}

TEST(Parser, ReplacesOnlyLoneSurrogates) {
  EXPECT_EQ(parsed(R"(["\ud800","\ud800\ud83d\ude00","\\ud800"])"), R"(["�","�😀","\\ud800"])");
  EXPECT_EQ(parsed(R"(["\udc00"])"), R"(["�"])");
}

TEST(Parser, ForgivesNothingElse) {
  for (const auto* text : {"[,]", "[1,,]", "{\"a\":,}", "{NaN:1}", "[1e999x]", "[1/**/2]", "{}{}",
                           "[0000000000000000000000001]", "", "\"\\", "nul", "[1] x"}) {
    EXPECT_TRUE(parsed(text).starts_with("line 3, column ")) << text;
  }
}

TEST(Parser, NamesThePlaceInTheFileAndTheCause) {
  EXPECT_EQ(parsed("[/*é*/True]"), "line 3, column 11: unexpected `True`");
  EXPECT_EQ(parsed("[tru]"), "line 3, column 6: unexpected `tru`");
  EXPECT_EQ(parsed("[1.]"), "line 3, column 6: unexpected `1.`");
  EXPECT_EQ(parsed("[1 23]"), "line 3, column 8: unexpected `23`; expected ']'");
  EXPECT_EQ(parsed("{\"a\":1\n \"b\":2}"),
            "line 4, column 2: unexpected string literal; expected '}'");
  EXPECT_EQ(parsed(R"(["a\x"])"),
            "line 3, column 9: invalid string: forbidden character after backslash");
  EXPECT_EQ(parsed("[{}"), "line 3, column 8: the record is cut short");
  EXPECT_EQ(parsed("[\"caf\xE9\"]"), "line 3, column 10: invalid UTF-8: \\xe9");
  EXPECT_EQ(parsed("{}\0"s), "line 3, column 7: unexpected zero byte");
  EXPECT_EQ(parsed("[/*]"), "line 3, column 6: the comment is never closed");
}

TEST(Parser, AllowsNestingUpToTheLimit) {
  for (const std::string core : {"", "1"}) {
    const auto deepest = std::string(256, '[') + core + std::string(256, ']');
    EXPECT_EQ(parsed(deepest), deepest);
    EXPECT_EQ(parsed("[" + deepest + "]"),
              "line 3, column 261: the nesting is deeper than 256 levels");
  }
}

TEST(Parser, WorksOnAfterAHugeRecordOrAProblem) {
  Parser parser;
  EXPECT_TRUE(parser.parse(record_of('"' + std::string(2 << 20, 'x') + '"')).has_value());
  EXPECT_EQ(parser.parse({{}, {}, 0, "torn"}).error(), "torn");
  EXPECT_EQ(parser.parse(record_of("7")).value().get_int64().value(), 7);
}

}  // namespace
}  // namespace beamcheck::json
