#include "replay/text/splitter.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "replay/text/gzip.hpp"
#include "replay/text/long_documents.hpp"
#include "replay/text/parser.hpp"

namespace beamcheck::json {
namespace {

using Texts = std::vector<std::string>;

std::vector<Record> records(const std::string& bytes) {
  Splitter splitter(io::TextInput::of(bytes));
  std::vector<Record> all;
  while (auto record = splitter.next()) all.push_back(*std::move(record));
  return all;
}

/// Each record's text, or its problem.
Texts split(const std::string& bytes) {
  Texts texts;
  for (const auto& record : records(bytes)) texts.push_back(record.text + record.problem);
  return texts;
}

std::string repeat(const std::string& text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(Splitter, ReadsEveryOrdinaryWayOfSavingAlike) {
  for (const auto* text :
       {"{1}\n{2}\n{3}\n", "{1}{2} {3}", "[{1},{2},{3},]", "[\r\n {1},\r\n {2}\r\n][][{3}]",
        "```json\n{1}\n\n{2}\n```\n~~~\n{3}\n~~~", "// {\n{1} /* { **/ {2}\n{3} // }",
        "{1}\n{2}{3}\n", "{1}\n{2} {3}\n", "{1}\n{2}\xEF\xBB\xBF{3}\n", "```json {1}{2}{3}```"}) {
    EXPECT_EQ(split(text), (Texts{"{1}", "{2}", "{3}"})) << text;
  }
  EXPECT_EQ(split(" [ ] \n"), Texts{});
}

TEST(Splitter, GivesEachElementItsPlaceAndArray) {
  const std::string text = "[\"é]\", -1.5,[2]]\n{}\n{}\n [null]";
  EXPECT_EQ(split(text), (Texts{"\"é]\"", "-1.5", "[2]", "{}", "{}", "null"}));
  std::vector<std::array<std::size_t, 3>> places;
  for (const auto& r : records(text)) places.push_back({r.start.line, r.start.column, r.array});
  EXPECT_EQ(places,
            (decltype(places){{1, 2, 1}, {1, 8, 1}, {1, 13, 1}, {2, 1, 0}, {3, 1, 0}, {4, 3, 2}}));
}

TEST(Splitter, KeepsUnindentedPrettyPrintingWhole) {
  const std::string pretty = "{\n\"a\": [\n{\n},\n{}\n],\n\"b\":\n{}\n}";
  EXPECT_EQ(split("{}\n" + pretty + "\n" + pretty), (Texts{"{}", pretty, pretty}));
}

TEST(Splitter, CarriesEveryStateAcrossChunks) {
  const std::string record = "{\"a\\\"}\\\\\": /* } **/ [ // ]\n{}]}";
  const std::string text = "/* { */\xEF\xBB\xBF```\n[" + record + ",12]";
  for (std::size_t cut = 0; cut <= text.size(); ++cut) {
    const auto in_two_members =
        io::Gzipper().pack(text.substr(0, cut), true) + io::Gzipper().pack(text.substr(cut), true);
    EXPECT_EQ(split(in_two_members), (Texts{record, "12"})) << cut;
  }
}

TEST(Splitter, FindsTheEndOfALongStringWhereverItsEscapesFall) {
  for (std::size_t padding = 0; padding < 140; ++padding) {
    for (std::size_t pairs = 0; pairs < 5; ++pairs) {
      const std::string start = R"({"a":"\n)" + repeat(R"(\"}x)", 20) + std::string(padding, ' ');
      const std::string slashes = repeat(R"(\\)", pairs);
      const std::string rest = R"(")" + std::string(200, ' ') + "}";
      for (const auto& record : {start + slashes + rest, start + slashes + R"(\"})" + rest})
        ASSERT_EQ(split(record + record), (Texts{record, record}));
      ASSERT_EQ(split(start + slashes + "\n{" + std::string(200, ' ') + "}").size(), 2U);
    }
  }
}

TEST(Splitter, ALineTornAnywhereSparesItsNeighbours) {
  const std::string line = R"({"id":"a\"}","steps":[{"n":1},{"b":["{","}"]}],"z":{}})";
  for (std::size_t size = 1; size < line.size(); ++size) {
    const auto torn = line.substr(0, size) + "\n";
    const auto all = records(torn + line + "\n" + torn + torn + line + "\n" + torn + line);
    ASSERT_EQ(all.size(), 7U) << torn;
    for (std::size_t index = 0; index < all.size(); ++index) {
      Parser parser;
      const auto value = parser.parse(all[index]);
      const auto place = "line " + std::to_string(index + 1) + ",";
      EXPECT_EQ(all[index].start.line, index + 1);
      if (index == 1 || index == 4 || index == 6) {
        EXPECT_EQ(all[index].text, line);
      } else {
        ASSERT_FALSE(value.has_value()) << torn;
        EXPECT_TRUE(value.error().starts_with(place)) << torn << value.error();
      }
    }
  }
}

TEST(Splitter, TwoDocumentsOnALineNeverPassAsOne) {
  EXPECT_FALSE(Parser().parse(records("{}\n{},{}\n{}").at(1)).has_value());
}

TEST(Splitter, NamesThePlaceAndTheCause) {
  EXPECT_EQ(split("{\"a\n{}"), (Texts{"line 1, column 4: the line ends inside a string", "{}"}));
  EXPECT_EQ(split("{\"a\":\n{}\n"), (Texts{"line 1, column 6: the record is cut short", "{}"}));
  EXPECT_EQ(split("{\"a\":[}"), Texts{"line 1, column 7: unexpected '}'; expected ']'"});
  EXPECT_EQ(split("Hi\nyou\n{}]"), (Texts{"line 1, column 1: expected '{' or '[', found `Hi`", "{}",
                                          "line 3, column 3: expected '{' or '[', found `]`"}));
  EXPECT_EQ(split("[{},\n"),
            (Texts{"{}", "line 2, column 1: the array that starts on line 1 is never closed"}));
  EXPECT_EQ(split("{} /* {}"), (Texts{"{}", "line 1, column 4: the comment is never closed"}));
  EXPECT_EQ(split(io::Gzipper().pack("{}\n", true) + "junk"),
            (Texts{"{}", "line 2, column 1: other bytes follow the gzip data"}));
}

TEST(Splitter, AnUnclosedCommentSparesTheNextLine) {
  EXPECT_EQ(split("/* x\n{}\n"), (Texts{"line 1, column 1: the comment is never closed", "{}"}));
}

TEST(Splitter, ResumesNoDeeperThanTheBrokenRecord) {
  const std::string torn = "line 2, column 6: the line ends inside a string";
  EXPECT_EQ(split("[\n  {\"a\n    {1}\n  },\n  {2}\n]"), (Texts{torn, "{2}"}));
  EXPECT_EQ(split("[\n  {\"a\n]\n[{2}]"), (Texts{torn, "{2}"}));
  EXPECT_EQ(split("[]\n[ {\"a\n[{2}]"), (Texts{torn, "{2}"}));
}

TEST(Splitter, AllowsNestingUpToTheLimit) {
  const auto nest = [](std::size_t depth) { return repeat("[", depth) + repeat("]", depth); };
  EXPECT_EQ(split(nest(257)), Texts{nest(256)});
  EXPECT_EQ(split(nest(258)), Texts{"line 1, column 258: the nesting is deeper than 256 levels"});
}

TEST(Splitter, SkipsARecordPastTheSizeLimit) {
  const auto of_size = [](std::size_t size) { return "{/*" + std::string(size - 6, ' ') + "*/}"; };
  EXPECT_EQ(records("{}\n" + of_size(max_record_bytes) + "\n").at(1).text.size(), max_record_bytes);
  EXPECT_EQ(split("[" + of_size(max_record_bytes + 100'000) + ",{}]"),
            (Texts{"line 1, column 2: the record is larger than 64 MiB", "{}"}));
}

TEST(LongDocuments, AHistoryIsToldByItsOwnList) {
  EXPECT_TRUE(starts_like_history(R"({"info": {"a": []}, "messages": [{"role": "us)"));
  EXPECT_TRUE(starts_like_history(R"({"schema_version": "ATIF-v1.7", "steps": [)"));
  EXPECT_FALSE(starts_like_history(R"({"input": "text", "steps": [)"));
  EXPECT_FALSE(starts_like_history(R"({"mine": {"messages": [)"));
}

// Each of these lines would otherwise be scanned to the end of the file.
TEST(Splitter, StopsRescanningATangle) {
  const auto all = split(repeat("{/*" + std::string(100, ' ') + "\n", 20'000) + "{}");
  ASSERT_EQ(all.size(), 20'001U);
  EXPECT_EQ(all.back(), "{}");
}

TEST(Splitter, RemembersRemarks) {
  for (const std::string remark : {"", "// x", "/**/", "```"}) {
    Splitter splitter(io::TextInput::of("{}\n" + remark));
    while (splitter.next()) {
    }
    EXPECT_EQ(splitter.skipped_comments(), !remark.empty());
  }
}

}  // namespace
}  // namespace beamcheck::json
