#include "replay/verify/update.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "replay/formats/log_reader.hpp"
#include "replay/text/error.hpp"
#include "replay/text/gzip.hpp"
#include "replay/text/output.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck {
namespace {

namespace fs = std::filesystem;

/// What a first reading learns, before anything is written.
struct Survey {
  Staleness stale;
  json::Layout layout = json::Layout::diff;
  bool gzipped = false;
  bool has_comments = false;
};

Recording record_or_refuse(const Transcript& transcript, const Dialect& dialect,
                           ClaimPolicy claims) {
  if (!transcript.format.empty() && transcript.format != native_format.name) {
    throw io::Error("only native transcripts are rewritten; `record -o NEW` converts this file");
  }
  Recording recording = record(transcript, claims);
  if (!recording.readable()) throw io::Error(recording.verdict.message);
  if (recording.verdict.run.setup_overruled) {
    const std::string_view key = setup_key(game_of(*recording.verdict.run.setup));
    throw io::Error(fmt::format("line {}: its own {} would be lost to {}", transcript.line, key,
                                dialect.option(key)));
  }
  return recording;
}

bool is_named_for_lines(const std::string& path) {
  const std::string name = io::unpacked_name(path);
  return name.ends_with(".jsonl") || name.ends_with(".ndjson");
}

Survey survey(const std::string& path, const ReadOptions& options) {
  LogReader log(path, io::TextInput::open(path));
  Survey found;
  std::size_t entries = 0;
  bool one_a_line = true;
  log.read_each(options, [&](const Transcript& transcript) {
    found.stale += record_or_refuse(transcript, options.dialect, ClaimPolicy::count_stale).stale;
    const json::Record& record = *transcript.record;
    ++entries;
    one_a_line = one_a_line && record.array == 0 && !contains(record.text, "\n");
    found.has_comments = found.has_comments || json::has_comment(record.text);
  });
  // Other tools read JSON Lines a line at a time, so it must stay that way.
  if (one_a_line && (entries > 1 || is_named_for_lines(path))) found.layout = json::Layout::line;
  found.has_comments = found.has_comments || log.splitter().skipped_comments();
  found.gzipped = log.splitter().gzipped();
  return found;
}

std::string indented(std::string_view text) {
  std::string out = "  ";
  for (const char c : text) out += c == '\n' ? std::string_view("\n  ") : std::string_view(&c, 1);
  return out;
}

void check_reads_back(std::size_t line, std::string text) {
  if (text.size() > json::max_record_bytes) {
    throw io::Error(fmt::format("line {}: {}", line, too_large_to_read_back()));
  }
  const Judgement verdict = judge_native_text(std::move(text));
  if (verdict.result == Judgement::Result::unreadable || verdict.checked.false_claims > 0) {
    throw io::Error(fmt::format("line {}: it would not read back: {}", line, verdict.message));
  }
}

/// What goes before a record, or the end, given the top-level arrays of it and of the last one.
std::string punctuation(std::size_t last_array, std::size_t next_array) {
  if (last_array == next_array) return next_array == 0 ? "" : ",\n";
  return std::string(last_array == 0 ? "" : "\n]\n") + (next_array == 0 ? "" : "[\n");
}

void rewrite(const std::string& path, const ReadOptions& options, json::Layout layout,
             io::Output& out) {
  std::size_t array = 0;
  LogReader(path, io::TextInput::open(path)).read_each(options, [&](const Transcript& transcript) {
    std::string text = json::write(
        record_or_refuse(transcript, options.dialect, ClaimPolicy::refresh).document, layout);
    out.write(punctuation(array, transcript.record->array));
    array = transcript.record->array;
    text = array == 0 ? text + '\n' : indented(text);
    out.write(text);
    check_reads_back(transcript.line, std::move(text));
  });
  out.write(punctuation(array, 0));
}

auto version_of(const std::string& path) {
  std::error_code ignored;  // A file that has gone reads as another version.
  return std::pair(fs::file_size(path, ignored), fs::last_write_time(path, ignored));
}

Staleness update_or_throw(const std::string& path, const ReadOptions& options) {
  if (std::error_code ignored; path == "-" || !fs::is_regular_file(path, ignored)) {
    throw io::Error("only a regular file can be rewritten in place");
  }
  const auto version = version_of(path);
  const Survey found = survey(path, options);
  if (!found.stale.any()) return found.stale;
  if (found.has_comments) throw io::Error("a comment or a code fence in it would be lost");
  io::Output out(path, found.gzipped);
  rewrite(path, options, found.layout, out);
  if (version_of(path) != version) throw io::Error("something else is writing to it");
  out.commit();
  return found.stale;
}

}  // namespace

tl::expected<Staleness, std::string> update_file(const std::string& path,
                                                 const ReadOptions& options) {
  try {
    return update_or_throw(path, options);
  } catch (const io::Error& error) {
    return tl::unexpected(error.what());
  }
}

}  // namespace beamcheck
