#include "replay/transcript/writer.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "replay/games/snapshot.hpp"
#include "replay/transcript/transcript.hpp"

namespace beamcheck {
namespace {

constexpr std::string_view after_steps = "]}";

}  // namespace

json::Document transcript_heading(GameKind game) {
  return {{"format", format_version}, {"game", name(game)}};
}

std::string too_large_to_read_back() {
  return fmt::format("with full snapshots the transcript would pass the limit of {} MiB",
                     json::max_record_bytes >> 20);
}

tl::expected<std::string, std::string> transcript_line(const json::Document& transcript) {
  std::string text = json::write(transcript);
  if (text.size() > json::max_record_bytes) return tl::unexpected(too_large_to_read_back());
  text += '\n';
  return text;
}

TranscriptWriter::TranscriptWriter(const SharedSetup& setup, std::string_view tier)
    : session_(setup) {
  json::Document document = transcript_heading(session_.kind());
  if (!tier.empty()) document["tier"] = tier;
  document[setup_key(session_.kind())] = to_json(*setup);
  document["start"] = snapshot(session_);
  document["steps"] = json::Document::array();
  const std::string text = json::write(document);
  append(std::string_view(text).substr(0, text.size() - after_steps.size()));
}

void TranscriptWriter::play(const Action& action) { play(action, json::write(to_json(action))); }

void TranscriptWriter::play(const Attempt& move, std::string_view spelling) {
  if (session_.step() == max_steps)
    throw std::length_error(fmt::format("a transcript has at most {} steps", max_steps));
  session_.play(move);
  append(fmt::format(R"({}{{"action":{},"expect":{}}})", session_.step() > 1 ? "," : "", spelling,
                     json::write(snapshot(session_))));
}

std::string TranscriptWriter::line() const { return fmt::format("{}{}\n", text_, after_steps); }

void TranscriptWriter::append(std::string_view more) {
  if (text_.size() + more.size() + after_steps.size() > json::max_record_bytes) {
    throw std::length_error(too_large_to_read_back());
  }
  text_ += more;
}

}  // namespace beamcheck
