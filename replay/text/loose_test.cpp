#include "replay/text/loose.hpp"

#include <gtest/gtest.h>

#include <utility>

namespace beamcheck::json {
namespace {

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// The objects in a row, with `<` before one that lacks its start and `>` after one that is cut.
std::string objects_in(std::string_view text, TextKind kind) {
  std::string all;
  for (const LooseObject& object : find_objects(text, kind)) {
    all += (object.lacks_start ? "<" : "") + object.json + (object.is_cut ? ">" : "");
  }
  return all;
}

void expect_objects(TextKind kind, Cases cases) {
  for (const auto& [text, objects] : cases) EXPECT_EQ(objects_in(text, kind), objects) << text;
}

TEST(Loose, ReadsEachLanguagesSpelling) {
  expect_objects(TextKind::output,
                 {
                     {R"(one {"a": [1, -2.5]} two {"b": {}})", R"({"a":[1,-2.5]}{"b":{}})"},
                     {"{'a': True, 'b': None, 'c': nan}", R"({"a":true,"b":null,"c":NaN})"},
                     {"{ a: undefined, b: false, }", R"({"a":null,"b":false})"},
                     {R"({'a': 'it\'s "\x41"\\'})", R"({"a":"it's \u0022\u0041\u0022\\"})"},
                     {"{\x1b[34;1m\"a\"\x1b[0m: \x1b[0;39m1\x1b[0m}", R"({"a":1})"},
                     {"  1\t{\n  2\t  \"a\": 1\n  3→}", R"({"a":1})"},
                     {R"(Result: "{\"a\": 1}")", R"("{\"a\": 1}")"},
                     {R"(text='{"a": 1}')", R"({"a":1})"},
                     {R"(text='{"a": "\\\\"}')", R"("{\u0022a\u0022: \u0022\\\\\u0022}")"},
                     {"..{.}. {} {1 2} it's", ""},
                 });
}

TEST(Loose, MarksWhatWasCutOff) {
  expect_objects(TextKind::output, {
                                       {R"({"a": 1, "b": 12)", R"({"a":1,"b":"…","…":true}>)"},
                                       {R"({"a": true)", R"({"a":true,"…":true}>)"},
                                       {R"({"a": "te)", R"({"a":"te…","…":true}>)"},
                                       {R"({"a": [1, )", R"({"a":[1,"…","…"],"…":true}>)"},
                                       {R"({"a": "\."})", R"({"a":"…."})"},
                                       {R"(3, "a": 1})", R"(<{"a":1}>)"},
                                       {R"(the key "a": 1})", ""},
                                   });
}

TEST(Loose, TakesAnExpressionInSourceForAGap) {
  expect_objects(TextKind::source, {
                                       {R"({"a": f(x, "}"), "b": 1})", R"({"a":"…","b":1})"},
                                       {"{a: 1 + n}", R"({"a":"…"})"},
                                       {"{state, b: 1}", R"({"state":"…","b":1})"},
                                       {"{'a': json.dumps({'b': 1})}", R"({"a":{"b":1}})"},
                                   });
}

TEST(Loose, ReadsBracketsUpToItsDepthAndTakesDeeperOnesForAGap) {
  const auto nested = [](std::size_t lists) {
    return R"({"a":)" + std::string(lists, '[') + "7" + std::string(lists, ']') + "}";
  };
  EXPECT_EQ(objects_in(nested(63), TextKind::output), nested(63));
  const LooseObject deeper = find_objects(nested(64), TextKind::output).at(0);
  EXPECT_TRUE(deeper.is_cut);
  EXPECT_EQ(deeper.json.find('7'), std::string::npos);
}

TEST(Loose, KnowsTheWordsForAGap) {
  for (const char* text : {"a…", "[truncated]", "12 lines omitted", "<snip>", "a [...] b"}) {
    EXPECT_TRUE(marks_a_gap(text)) << text;
  }
  for (const char* text : {"", "truncated", "...", "a b"}) EXPECT_FALSE(marks_a_gap(text)) << text;
}

// A quadratic reader would not end before the test's time is up.
TEST(Loose, FindsAnObjectAfterHostileText) {
  for (const std::string_view piece : {"{", "{ ", "{\"a\":", "{a:[", "{a:(", "'", "\"", "\\", "'{",
                                       "\"{\\", "'{\\", "{\x1b[", "\n 1", ",\"a\""}) {
    std::string text;
    while (text.size() < 500'000) text += piece;
    text += "x\\\\x\n;\n{\"last\": 1}";
    EXPECT_EQ(find_objects(text, TextKind::output).back().json, R"({"last":1})") << piece;
    EXPECT_LE(objects_in(text, TextKind::source).size(), 16 * text.size()) << piece;
  }
}

}  // namespace
}  // namespace beamcheck::json
