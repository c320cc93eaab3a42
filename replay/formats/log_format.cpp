#include "replay/formats/log_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "replay/games/game_signs.hpp"

namespace beamcheck {
namespace {

constexpr std::array format_table{
    &native_format,       &actions_format,  &levels_format,         &exchanges_format,
    &har_format,          &inspect_format,  &chat_format,           &ktane_format,
    &claude_code_format,  &codex_format,    &gemini_format,         &langchain_format,
    &vercel_format,       &bedrock_format,  &atif_format,           &otel_format,
    &mcp_format,          &sharegpt_format, &mini_swe_agent_format, &mitmproxy_format,
    &event_stream_format,
};

/// A key that is given twice is for the format's reader to report.
Likeness likeness_to(const LogFormat& format, Element record) try {
  return format.recognise ? format.recognise(json::Node(record, 0)) : Likeness::none;
} catch (const ReadError&) {
  return Likeness::none;
}

}  // namespace

std::size_t Part::bytes() const {
  std::size_t bytes = 0;
  for (const json::Record& record : records) bytes += record.text.size();
  return bytes;
}

std::optional<json::Record> Part::take_record() {
  if (records_taken < records.size()) return std::move(records[records_taken++]);
  auto record = rest ? rest->next() : std::nullopt;
  if (record) bytes_unreported += record->text.size();
  return record;
}

TranscriptSink ReadContext::sink_for_runs() const {
  return [this](Transcript& transcript) {
    if (transcript.holds_no_game) {
      transcript.problem = fmt::format("line {}: this {} holds no game: it has no moves: {}",
                                       transcript.line, part.format->title, transcript.problem);
    }
    give(transcript);
  };
}

void ReadContext::give(Transcript& transcript) const {
  if (!part.member.empty() && !transcript.problem.empty())
    transcript.problem = fmt::format("member {}: {}", in_quotes(part.member), transcript.problem);
  // Where a part has many runs, each has its own calls to go by.
  if (!transcript.problem.empty() && !transcript.seen_game && !part.format->streams)
    transcript.seen_game = game_seen_in(part.records);
  transcript.bytes = std::exchange(part.bytes_unreported, 0);
  transcript.source = part.source;
  if (transcript.format.empty()) transcript.format = part.format->name;
  sink(transcript);
}

void ReadContext::give_runs(CallLog log) const {
  reconstruct(std::move(log), options, sink_for_runs());
}

void ReadContext::give_runs(const Conversation& conversation, json::Store& store) const try {
  reconstruct(conversation, options, store, sink_for_runs());
} catch (const ReadError& error) {
  give_problem(conversation.line, error.describe(conversation.line), conversation.agent);
}

void ReadContext::give_problem(std::size_t line, std::string problem, json::Document agent) const {
  Transcript transcript;
  transcript.agent = std::move(agent);
  transcript.line = line;
  transcript.problem = std::move(problem);
  give(transcript);
}

std::span<const LogFormat* const> log_formats() { return format_table; }

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const LogFormat* format : format_table) {
    if (!format->name.empty()) names.push_back(format->name);
  }
  return names;
}

const LogFormat* format_named(std::string_view name) {
  const auto* const found = std::ranges::find(format_table, name, &LogFormat::name);
  return found == format_table.end() || name.empty() ? nullptr : *found;
}

std::vector<std::string_view> log_extensions() {
  std::vector<std::string_view> extensions{".json", ".jsonl", ".ndjson"};
  for (const LogFormat* format : format_table) {
    for (const std::string_view extension : format->extensions) {
      if (!extension.empty()) extensions.push_back(extension);
    }
  }
  return extensions;
}

Recognition recognise(Element record) {
  Recognition best;
  for (const LogFormat* format : format_table) {
    const Likeness likeness = likeness_to(*format, record);
    // Many formats are a chat with marks of their own.
    const bool refines = likeness == best.likeness && best.format == &chat_format;
    if (likeness > best.likeness || refines) best = {format, likeness};
  }
  return best;
}

json::Document agent_named_in(const json::Record& heading, const LogFormat& format) try {
  json::Parser parser;
  const auto root = parser.parse(heading);
  return root ? format.agent_in_heading(json::Node(*root, 0)) : json::Document();
} catch (const ReadError&) {
  return {};
}

void read_part(Part& part, const ReadOptions& options, json::Parser& parser,
               const TranscriptSink& sink) {
  part.bytes_unreported = part.bytes();
  const std::size_t line = part.records.front().start.line;
  const ReadContext context{part, options, parser, sink};
  try {
    part.format->read(context);
  } catch (const ReadError& error) {
    // Any look at a key may find it given twice, and that must cost no more than this part.
    context.give_problem(line, error.describe(line));
  } catch (const std::bad_alloc&) {
    part.records = {};
    part.rest.reset();
    parser = {};
    context.give_problem(line, fmt::format("line {}: {}", line, out_of_memory));
  }
}

}  // namespace beamcheck
