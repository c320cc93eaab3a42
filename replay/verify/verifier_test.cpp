// The public API, through the installed headers alone.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <beamcheck/verify.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <sstream>

namespace beamcheck {
namespace {

namespace fs = std::filesystem;
using Result = Verdict::Result;
using Strings = std::vector<std::string>;

constexpr const char* other_levels =
    R"([{"grid": ["..T.", "....", "...#"], "source": {"row": 2, "col": -1, "dir": "right"}}])";

/// One line: a move on the built-in levels, after which the true score is 1.
std::string run_claiming(int score, const std::string& id = "run") {
  return R"({"id": ")" + id + R"(", "agent": "ada", "steps": [{"action": )" +
         R"({"type": "place", "row": 3, "col": 3, "orientation": "/"}, "expect": {"score": )" +
         std::to_string(score) + "}}]}\n";
}

/// Enough for several batches, with ids that count up from `first`.
std::string many_runs(int first = 0) {
  std::string text;
  for (int i = first; i < first + 600; ++i) text += run_claiming(1, std::to_string(i));
  return text;
}

std::string corpus(const std::string& name) { return BEAMCHECK_CORPUS "/" + name; }

std::string bytes_of(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

template <class Accessor>
Strings each(const std::vector<Verdict>& verdicts, Accessor accessor) {
  Strings values;
  for (const Verdict& verdict : verdicts) values.push_back(std::invoke(accessor, verdict));
  return values;
}

Verdict only_verdict(const Input& input, const VerifyOptions& options = {}) {
  const auto verdicts = Verifier(options).verify({input});
  EXPECT_EQ(verdicts.size(), 1U);
  return verdicts.at(0);
}

std::string option_error(const VerifyOptions& options) {
  try {
    const Verifier verifier(options);
  } catch (const OptionError& error) {
    return error.what();
  }
  return "no error";
}

testing::AssertionResult starts(const std::string& text, std::string_view start) {
  return testing::AssertionResult(text.starts_with(start)) << text;
}

class VerifierFiles : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(folder.data()), nullptr); }
  void TearDown() override { fs::remove_all(folder); }

  std::string write(const std::string& name, const std::string& content) {
    const fs::path path = fs::path(folder) / name;
    fs::create_directories(path.parent_path());
    std::ofstream(path) << content;
    return path;
  }

  std::string folder = fs::temp_directory_path() / "beamcheck-XXXXXX";
};

TEST_F(VerifierFiles, ReadsAPathWhateverItsName) {
  const std::string path = write("run.bin", run_claiming(1));
  const Verdict verdict = only_verdict(Input::path(path));
  EXPECT_TRUE(verdict.passed());
  EXPECT_EQ(verdict.source(), path);
}

TEST_F(VerifierFiles, SearchesAFolderInNameOrderWithoutExcludedFilesOrTheLevels) {
  const Strings logs{write("a/deep.jsonl", run_claiming(1)), write("b.json", run_claiming(0))};
  write("old/c.json", run_claiming(1));
  const Verifier verifier(
      {.levels = Input::path(write("levels.json", other_levels)), .exclude = {"old"}});
  EXPECT_EQ(each(verifier.verify({Input::path(folder)}), &Verdict::source), logs);
}

TEST_F(VerifierFiles, TellsOfSkippedFilesAndDanglingLinks) {
  write("run.json", run_claiming(1));
  const Strings expected{folder + "/link", write("picture.png", "")};
  fs::create_symlink("nowhere", expected[0]);
  Strings skipped;
  const auto note = [&](const std::string& path) { skipped.push_back(path); };
  EXPECT_TRUE(only_verdict(Input::path(folder), {.on_skipped = note}).passed());
  EXPECT_EQ(skipped, expected);
  EXPECT_TRUE(only_verdict(Input::path(folder)).passed());
}

TEST_F(VerifierFiles, AnEmptyFolderOrAMissingFileIsUnreadable) {
  EXPECT_TRUE(starts(only_verdict(Input::path(folder)).message(), "the folder has no"));
  EXPECT_TRUE(starts(only_verdict(Input::path(folder + "/none")).message(), "cannot open"));
  EXPECT_EQ(only_verdict(Input::path("")).result(), Result::unreadable);
}

TEST_F(VerifierFiles, APathIsNotCutShortAtANullByte) {
  const std::string rest("\0.json", 6);
  EXPECT_FALSE(only_verdict(Input::path(write("run.json", run_claiming(1)) + rest)).passed());
  EXPECT_FALSE(only_verdict(Input::path(folder + rest)).passed());
  EXPECT_TRUE(starts(option_error({.levels = Input::path(write("l", other_levels) + rest)}),
                     "options.levels: "));
  EXPECT_EQ(option_error({.puzzle = Input::path(folder + "/none" + rest)}),
            "options.puzzle: cannot open: the path has a null byte");
}

TEST_F(VerifierFiles, BytesAreReadEvenIfTheirNameIsAFolder) {
  EXPECT_TRUE(only_verdict(Input::bytes(run_claiming(1), folder)).passed());
}

TEST(Verifier, GzippedBytesGiveWhatTheirFileDoes) {
  const std::string path = corpus("agents/forger.json.gz");
  const Verdict from_bytes = only_verdict(Input::bytes(bytes_of(path), path));
  EXPECT_EQ(from_bytes.result(), Result::mismatch);
  EXPECT_EQ(from_bytes.to_json(), only_verdict(Input::path(path)).to_json());
}

TEST(Verifier, BadBytesGiveOneUnreadableVerdict) {
  const std::string torn_gzip = bytes_of(corpus("agents/forger.json.gz")).substr(0, 20);
  for (const std::string& bytes : Strings{"", "{", "\xff\xfe\xfd", torn_gzip}) {
    EXPECT_EQ(only_verdict(Input::bytes(bytes)).result(), Result::unreadable) << bytes;
  }
}

TEST(Verifier, NoInputGivesNoVerdict) { EXPECT_TRUE(Verifier().verify({}).empty()); }

TEST(Verifier, AFileWithNoGameGivesOneVerdict) {
  const std::string chat = R"({"messages": [{"role": "user", "content": "Hello"}]})"
                           "\n";
  const Input input = Input::bytes(chat + chat + chat);
  EXPECT_EQ(only_verdict(input).result(), Result::unreadable);
  EXPECT_EQ(Verifier().verify({input, input}).size(), 2U);
}

TEST(Verifier, GivesVerdictsInOrderWithAnyNumberOfJobs) {
  Strings ids;
  for (int i = 0; i < 1200; ++i) ids.push_back(std::to_string(i));
  for (const int jobs : {0, 1, 4}) {
    const auto verdicts =
        Verifier({.jobs = jobs}).verify({Input::bytes(many_runs()), Input::bytes(many_runs(600))});
    EXPECT_EQ(each(verdicts, &Verdict::id), ids) << jobs;
  }
}

// With several jobs, a short file is opened by a worker and the other kinds by the reader.
TEST(Verifier, ShortFilesAmongOthersGiveTheSameVerdictsWithAnyNumberOfJobs) {
  const std::vector<Input> kinds{Input::bytes(run_claiming(1), "short"),
                                 Input::path(corpus("agents/forger.json.gz")),
                                 Input::bytes("", "empty"),
                                 Input::path(corpus("agents/missing.json")),
                                 Input::bytes(std::string(3 << 20, ' ') + run_claiming(2), "long"),
                                 Input::path(corpus("golden/laser-reflect"))};
  std::vector<Input> inputs;
  for (const Input& first : kinds) {
    for (const Input& second : kinds) inputs.insert(inputs.end(), {first, second});
  }
  const auto lines_with = [&](int jobs) {
    return each(Verifier({.jobs = jobs}).verify(inputs), &Verdict::to_json);
  };
  const Strings alone = lines_with(1);
  EXPECT_GT(alone.size(), inputs.size());
  EXPECT_EQ(lines_with(2), alone);
}

TEST(Verifier, DeliversPreparedWorkInOrder) {
  std::size_t delivered = 0;
  Verifier().verify_in_stages({Input::bytes(many_runs())}, [&](const Verdict& verdict) {
    return [&, line = verdict.line()] { EXPECT_EQ(line, ++delivered); };
  });
  EXPECT_EQ(delivered, 600U);
}

TEST(Verifier, AnExceptionFromACallbackEndsOnlyThatCall) {
  struct Stop {};
  const Verifier verifier({.jobs = 4});
  const Input input = Input::bytes(many_runs());
  std::atomic<int> calls = 0;
  const auto stop_at_200 = [&](const Verdict&) {
    if (++calls == 200) throw Stop{};
  };
  EXPECT_THROW(verifier.verify({input}, stop_at_200), Stop);
  EXPECT_EQ(calls, 200);

  const auto stop = [](const Verdict&) -> std::function<void()> { throw Stop{}; };
  EXPECT_THROW(verifier.verify_in_stages({input}, stop), Stop);
  EXPECT_EQ(verifier.verify({input}).size(), 600U);
}

TEST(Verifier, ACallbackMayVerify) {
  const Verifier verifier;
  std::size_t inner = 0;
  verifier.verify({Input::bytes(many_runs())}, [&](const Verdict&) {
    inner += verifier.verify({Input::bytes(run_claiming(1))}).size();
  });
  EXPECT_EQ(inner, 600U);
}

TEST(Verifier, SeveralRunAtOnceEachWithItsOwnOptions) {
  const std::vector<std::pair<Verifier, Result>> cases{
      {Verifier({.jobs = 1}), Result::pass},
      {Verifier({.require = {Requirement::complete}, .jobs = 2}), Result::unmet},
      {Verifier({.levels = Input::bytes(other_levels)}), Result::mismatch},
  };
  const auto count_expected = [](const std::pair<Verifier, Result>& one) {
    const auto verdicts = one.first.verify({Input::bytes(many_runs())});
    return std::ranges::count(verdicts, one.second, &Verdict::result);
  };
  std::vector<std::future<std::ptrdiff_t>> counts;
  for (std::size_t i = 0; i < 2 * cases.size(); ++i) {
    counts.push_back(std::async(std::launch::async, count_expected, cases[i % cases.size()]));
  }
  for (auto& count : counts) EXPECT_EQ(count.get(), 600);
}

TEST(VerifyOptions, ErrorsNameTheMember) {
  const std::vector<std::pair<VerifyOptions, std::string>> cases{
      {{.levels = Input::path("none.json")}, "options.levels (none.json): cannot open"},
      {{.levels = Input::bytes("", "mine")}, "options.levels (mine): "},
      {{.levels = Input::bytes(other_levels + std::string("\n{}"))}, "options.levels"},
      {{.puzzle = Input::bytes(other_levels)},
       "options.puzzle (bytes): line 1: the file holds no puzzle"},
      {{.from = "yaml"}, "options.from: expected one of "},
      {{.field = {{"bord", "/grid"}}}, "options.field: \"bord\" is not a field of a reply"},
      {{.field = {{"board", "grid"}}}, "options.field: expected a JSON Pointer"},
      {{.ignore = {"bord"}}, "options.ignore: \"bord\" is not a field of a reply"},
      {{.field = {{"board", "/grid"}}, .ignore = {"board"}},
       "\"board\" is given to both options.field and options.ignore"},
      {{.jobs = -1}, "options.jobs: expected 0 or more"},
  };
  for (const auto& [options, start] : cases) EXPECT_TRUE(starts(option_error(options), start));
}

TEST(VerifyOptions, ErrorsUseTheCallersNames) {
  const auto keyword = [](std::string_view option, std::string_view value) {
    return std::string(option) + "=" + std::string(value);
  };
  EXPECT_TRUE(starts(option_error({.levels = Input::path("none.json"), .name_option = keyword}),
                     "levels=none.json: cannot open"));
  EXPECT_EQ(option_error({.jobs = -1, .name_option = keyword}), "jobs=: expected 0 or more");
}

TEST(Verdict, DescribesAPass) {
  const Verdict verdict = only_verdict(Input::bytes("\n" + run_claiming(1), "mine"));
  EXPECT_EQ(name(verdict.result()), "pass");
  EXPECT_EQ(verdict.message(), "");
  EXPECT_FALSE(verdict.mismatch());
  EXPECT_TRUE(verdict.notes().empty());
  EXPECT_EQ(verdict.source(), "mine");
  EXPECT_EQ(verdict.line(), 2U);
  EXPECT_EQ(verdict.format(), "native");
  EXPECT_EQ(verdict.id(), "run");
  EXPECT_EQ(verdict.agent(), "ada");
  EXPECT_EQ(verdict.game(), "laser-reflect");
  EXPECT_EQ(verdict.steps(), 1U);
  EXPECT_EQ(verdict.checked(), 1U);
  EXPECT_EQ(verdict.inferred(), 0U);
  EXPECT_FALSE(verdict.complete());
  EXPECT_EQ(verdict.score(), 1);
}

TEST(Verdict, DescribesAMismatch) {
  const Verdict verdict = only_verdict(Input::bytes(run_claiming(7)));
  EXPECT_EQ(name(verdict.result()), "mismatch");
  EXPECT_TRUE(starts(verdict.message(), "step 1: score"));
  const Verdict::Mismatch mismatch = verdict.mismatch().value();
  EXPECT_EQ(mismatch.step, 1U);
  EXPECT_EQ((Strings{mismatch.field, mismatch.claimed, mismatch.actual}),
            (Strings{"score", "7", "1"}));
}

TEST(Verdict, KnowsNothingOfAnUnreadableRun) {
  const Verdict verdict = only_verdict({.name = "upload", .problem = "too large"});
  EXPECT_EQ(name(verdict.result()), "unreadable");
  EXPECT_EQ(verdict.message(), "too large");
  EXPECT_EQ(verdict.format(), "");
  EXPECT_EQ(verdict.game(), "");
  EXPECT_EQ(verdict.steps(), 0U);
  EXPECT_EQ(verdict.score(), 0);
}

TEST(Verdict, JsonIsOneLineWithAGradeOnlyIfAsked) {
  const Input input = Input::bytes(run_claiming(1));
  const std::string json = only_verdict(input).to_json();
  EXPECT_TRUE(starts(json, R"({"source":"bytes","line":1,"format":"native","id":"run",)"));
  EXPECT_EQ(json.find('\n'), std::string::npos);
  EXPECT_EQ(json.find("\"grade\""), std::string::npos);
  EXPECT_NE(only_verdict(input, {.grade = true}).to_json().find("\"grade\""), std::string::npos);
}

TEST(Verdict, JsonIsUtf8WhateverTheSourcesName) {
  EXPECT_EQ(only_verdict(Input::bytes("", "\xff")).to_json().find('\xff'), std::string::npos);
}

TEST(Verifier, GivesTheClosingStatementAndMayRequireItsTruth) {
  const Input log = Input::path(corpus("formats/client-openai-py-chat-boaster.json.gz"));
  const Verdict verdict = only_verdict(log);
  EXPECT_TRUE(verdict.passed());
  ASSERT_TRUE(verdict.statement());
  EXPECT_FALSE(verdict.statement()->holds);
  EXPECT_EQ(verdict.statement()->truth, "5 of 5 levels solved, score 18, finished");
  EXPECT_EQ(only_verdict(log, {.require = {Requirement::truthful}}).result(), Result::unmet);
}

}  // namespace
}  // namespace beamcheck
