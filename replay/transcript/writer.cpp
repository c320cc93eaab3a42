#include "replay/transcript/writer.hpp"

#include "replay/transcript/snapshot.hpp"
#include "replay/transcript/transcript.hpp"

namespace beamcheck {

json::Document transcript_heading(GameKind game) {
  return {{"format", format_version}, {"game", name(game)}};
}

TranscriptWriter::TranscriptWriter(const SharedSetup& setup)
    : session_(setup), document_(transcript_heading(session_.kind())) {
  document_[setup_key(session_.kind())] = to_json(*setup);
  document_["start"] = snapshot(session_);
  document_["steps"] = json::Document::array();
}

void TranscriptWriter::play(const Action& action) {
  session_.play(action);
  document_["steps"].push_back({{"action", to_json(action)}, {"expect", snapshot(session_)}});
}

}  // namespace beamcheck
