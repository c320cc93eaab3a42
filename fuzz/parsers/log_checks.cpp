#include "fuzz/parsers/log_checks.hpp"

#include <algorithm>
#include <vector>

#include "beamcheck/random.hpp"
#include "fuzz/parsers/require.hpp"
#include "fuzz/parsers/thorough.hpp"
#include "replay/formats/log_reader.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/report/draw.hpp"
#include "replay/report/text_report.hpp"
#include "replay/text/read_error.hpp"
#include "replay/text/terminal.hpp"
#include "replay/verify/judge.hpp"
#include "replay/verify/judgement_json.hpp"
#include "replay/verify/options.hpp"
#include "replay/verify/record.hpp"

namespace beamcheck::fuzz {
namespace {

using json::Document;
using Result = Judgement::Result;

/// Reads a written document back, as a native transcript in a file of its own would be.
template <class Use>
auto read_back(const std::string& text, const ReadOptions& options, Use use) {
  Part part{std::make_shared<const std::string>("fuzz"), &native_format, {}};
  part.records.emplace_back().text = text;
  json::Parser parser;
  std::invoke_result_t<Use, Transcript&> result;
  read_part(part, options, parser, [&](Transcript& transcript) { result = use(transcript); });
  return result;
}

void check_safe_to_print(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  require(io::printable(text) == text, "text for people is safe for a terminal", text);
}

void check_reason(const Judgement& verdict) {
  require(verdict.result == Result::pass || !verdict.message.empty(), "a failure says why");
}

void check_reports(const Judgement& verdict) {
  const std::string line = json::write(to_json(verdict));
  require(Document::accept(line), "a JSON report is strict JSON", line);
  check_reason(verdict);
  check_safe_to_print(to_text(verdict, {}));
}

Judgement judge_and_draw(const Transcript& transcript) {
  return judge(transcript, {}, [](const Session& session, FieldSet /*wrong*/) {
    check_safe_to_print(draw_state(session, {}));
  });
}

void check_setup(const Transcript& transcript) {
  const SharedSetup& setup = transcript.own_setup.setup;
  if (!why_no_setup(transcript).empty()) return;
  Document holder;
  holder[setup_key(game_of(*setup))] = to_json(*setup);
  const std::string text = json::write(holder);
  const SharedSetup again = read_back(text, {.setups_only = true},
                                      [](const Transcript& read) { return read.own_setup.setup; });
  require(again && identity(*again) == identity(*setup), "a written setup reads back the same",
          text);
}

/// Changes a value to another of its type.
void alter(Document& value, Random& random) {
  if (value.is_boolean()) {
    value = !value.get<bool>();
  } else if (value.is_number()) {
    value = value.get<int>() + (random.one_in(2) ? 1 : -1);
  } else if (value.is_string()) {
    auto& text = value.get_ref<std::string&>();
    text[random.below(static_cast<int>(text.size()))] = '?';
  } else {
    alter(value[random.below(static_cast<int>(value.size()))], random);
  }
}

void falsify(std::string_view field, Document& claim, Random& random) {
  if (field == "legalActions") {
    claim.push_back({{"type", "wait"}});
  } else if (claim.is_array() && claim.empty()) {
    claim.push_back(field == "locked" ? Document::array({0, 0}) : Document("TA"));
  } else {
    alter(claim, random);
  }
}

void check_changed_claim(std::uint64_t seed, Recording passing) {
  Random random(seed);
  const Run& run = passing.verdict.run;
  const std::size_t step = random.below(static_cast<int>(run.steps) + 1);
  Document& transcript = passing.document;
  Document& claims = step == 0 ? transcript["start"] : transcript["steps"][step - 1]["expect"];

  std::vector<std::string_view> fields;
  for (const std::string_view field : field_names(game_of(*run.setup))) {
    if (claims.contains(field)) fields.push_back(field);
  }
  const std::string_view field = random.pick(fields);
  falsify(field, claims[field], random);

  const std::string forged = json::write(transcript);
  const Judgement verdict = judge_native_text(forged);
  require(verdict.result == Result::mismatch && verdict.mismatch->step == step &&
              verdict.mismatch->differences.front().field == field,
          "a changed claim is caught at its step and field", forged);
  check_reports(verdict);
}

bool same_course(const Run& one, const Run& other) {
  // Only a reply can say that a run on the levels that it showed is over.
  const bool ends_alike = one.complete == other.complete || other.origin == SetupOrigin::replies;
  return one.steps == other.steps && one.refused == other.refused && ends_alike &&
         one.penalty == other.penalty && identity(*one.setup) == identity(*other.setup);
}

void check_conversion(const Transcript& transcript, const Judgement& verdict) {
  const std::string converted = json::write(record(transcript, ClaimPolicy::keep).document);
  const Judgement again = judge_native_text(converted);
  require(again.result == verdict.result && same_course(again.run, verdict.run) &&
              again.checked.false_claims == verdict.checked.false_claims,
          "--keep-claims keeps the verdict", converted);
}

void check_recording(const Transcript& transcript, const Judgement& verdict) {
  const Recording first = record(transcript, ClaimPolicy::refresh);
  require(first.readable(), "what can be judged can be recorded", first.verdict.message);

  const std::string text = json::write(first.document);
  Recording second = read_back(
      text, {}, [](const Transcript& read) { return record(read, ClaimPolicy::refresh); });
  require(second.readable() && !second.stale.any(), "a recording is true and full", text);
  require(same_course(second.verdict.run, verdict.run), "a recording is of the same run", text);
  require(json::write(second.document) == text, "recording again changes nothing", text);

  // Findings are kept, so only a transcript that failed before may fail still.
  if (second.verdict.result == Result::pass) {
    check_changed_claim(text.size(), std::move(second));
  } else {
    require(verdict.mismatch && second.verdict.mismatch && second.verdict.mismatch->is_finding,
            "a recording passes, findings aside", text);
  }
}

void check_transcript(const Transcript& transcript) {
  const Judgement verdict = judge_and_draw(transcript);
  check_reports(verdict);
  if (verdict.result == Result::unreadable) return;
  check_conversion(transcript, verdict);
  check_recording(transcript, verdict);
}

/// Its samples were parts of their own.
bool is_rest_of_inspect_document(const Part& part) {
  if (part.format != &inspect_format || !part.file_context || !part.member.empty()) return false;
  json::Parser parser;
  const auto root = parser.parse(part.records.front());
  return root && !member(*root, "messages");
}

}  // namespace

void check_log(const std::string& bytes, const LogFormat* format) {
  const std::vector inputs{Input::bytes(bytes, "fuzz")};
  PartStream log(inputs, format);
  const bool thorough = is_thorough(bytes);
  static json::Parser parser;
  std::size_t verdicts = 0;
  while (auto part = log.next()) {
    const std::size_t before = verdicts;
    const bool may_be_silent = is_rest_of_inspect_document(*part);
    read_part(*part, {}, parser, [&](const Transcript& transcript) {
      ++verdicts;
      thorough ? check_transcript(transcript) : check_reason(judge(transcript));
    });
    require(verdicts > before || may_be_silent, "every part of a log gets a verdict");
  }
  require(verdicts > 0, "every log gets a verdict");
  // Reading uses a part up.
  if (thorough) PartStream(inputs, format).read_each({.setups_only = true}, check_setup);
}

}  // namespace beamcheck::fuzz
