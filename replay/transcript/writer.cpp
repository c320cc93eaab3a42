#include "replay/transcript/writer.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "replay/transcript/snapshot.hpp"
#include "replay/transcript/transcript.hpp"

namespace beamcheck {

json::Document transcript_heading(GameKind game) {
  return {{"format", format_version}, {"game", name(game)}};
}

bool SizeBudget::admits(const json::Document& part) {
  bytes_ += json::write(part).size() + 1;  // With its comma.
  return bytes_ <= json::max_record_bytes;
}

std::string SizeBudget::exceeded() {
  return fmt::format("with full snapshots the transcript would pass the limit of {} MiB",
                     json::max_record_bytes >> 20);
}

tl::expected<std::string, std::string> transcript_line(const json::Document& transcript) {
  std::string text = json::write(transcript);
  if (text.size() > json::max_record_bytes) return tl::unexpected(SizeBudget::exceeded());
  text += '\n';
  return text;
}

TranscriptWriter::TranscriptWriter(const SharedSetup& setup)
    : session_(setup), document_(transcript_heading(session_.kind())) {
  document_[setup_key(session_.kind())] = to_json(*setup);
  document_["start"] = snapshot(session_);
  document_["steps"] = json::Document::array();
  if (!budget_.admits(document_)) throw std::length_error(SizeBudget::exceeded());
}

void TranscriptWriter::play(const Action& action) {
  if (session_.step() == max_steps)
    throw std::length_error(fmt::format("a transcript has at most {} steps", max_steps));
  session_.play(action);
  json::Document step{{"action", to_json(action)}, {"expect", snapshot(session_)}};
  if (!budget_.admits(step)) throw std::length_error(SizeBudget::exceeded());
  document_["steps"].push_back(std::move(step));
}

std::string TranscriptWriter::line() const {
  auto text = transcript_line(document_);
  if (!text) throw std::length_error(text.error());
  return std::move(*text);
}

}  // namespace beamcheck
