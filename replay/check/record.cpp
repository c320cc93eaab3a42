#include "replay/check/record.hpp"

#include "replay/transcript/snapshot.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck {
namespace {

using json::Document;

bool has(const Document& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() && !found->is_null();
}

/// Adds to `ours` whatever only `theirs` has, at any depth. Both describe the same thing.
void keep_user_keys(Document& ours, Document& theirs) {
  if (ours.is_array() && theirs.is_array() && ours.size() == theirs.size()) {
    for (std::size_t i = 0; i < ours.size(); ++i) keep_user_keys(ours[i], theirs[i]);
  }
  if (!ours.is_object() || !theirs.is_object()) return;
  // The members are a plain list, which alone can hold a user's key twice.
  auto& members = ours.get_ref<Document::object_t&>();
  const auto known = static_cast<std::ptrdiff_t>(members.size());
  for (auto& [key, value] : theirs.get_ref<Document::object_t&>()) {
    const auto end = members.begin() + known;
    const auto same =
        std::ranges::find(members.begin(), end, key, &Document::object_t::value_type::first);
    if (same == end) {
      members.emplace_back(key, std::move(value));
    } else {
      keep_user_keys(same->second, value);
    }
  }
}

/// Moves one member to the end of `to`, if `from` has it.
void move_member(Document& from, std::string_view key, Document& to) {
  if (has(from, key)) to[key] = std::move(from[key]);
}

/// Replaces claims with the full truth. Returns whether they lacked any of it.
bool refresh(Document& claims, const Session& session) {
  Document truth = snapshot(session);
  bool lacking = false;
  for (const std::string_view field : field_names(session.kind())) {
    if (has(truth, field)) {
      lacking = lacking || !has(claims, field);
    } else if (has(claims, field)) {
      if (Document unwritten = field_value(session, field); !unwritten.is_null()) {
        truth[field] = std::move(unwritten);
      }
    }
  }
  claims = std::move(truth);
  return lacking;
}

/// Returns how many of the present state's snapshots lacked something.
std::size_t refresh_state(Document& transcript, const Session& session) {
  const std::size_t step = session.step();
  std::size_t lacking = static_cast<std::size_t>(
      refresh(step == 0 ? transcript["start"] : transcript["steps"][step - 1]["expect"], session));
  if (step == transcript["steps"].size() && has(transcript, "final")) {
    lacking += static_cast<std::size_t>(refresh(transcript["final"], session));
  }
  return lacking;
}

Document in_written_order(Document original, const Run& run, Claims claims) {
  const GameKind game = game_of(*run.setup);
  const std::string_view key = setup_key(game);
  Document written = transcript_heading(game);
  for (const auto* label : {"id", "agent"}) move_member(original, label, written);
  if (run.setup_overruled && claims == Claims::keep) {
    move_member(original, key, written);
  } else {
    written[key] = to_json(*run.setup);
    if (run.setup_overruled) original.erase(std::string(key));
  }
  for (const auto* part : {"start", "steps", "final", "findings"}) {
    move_member(original, part, written);
  }
  keep_user_keys(written, original);
  return written;
}

}  // namespace

Recording record(const Entry& entry, json::Parser& parser, const Exam& exam, Claims claims) {
  Recording recording;
  Document original;
  // The first state is seen only once the record has proved to be a transcript.
  const auto on_state = [&](const Session& session) {
    if (session.step() == 0) original = json::read_verbatim(entry.record.text);
    if (claims == Claims::refresh)
      recording.stale.lacking_snapshots += refresh_state(original, session);
  };
  recording.verdict = judge(entry, parser, {exam, {}}, on_state);
  if (!recording.readable()) return recording;
  const Run& run = recording.verdict.run;
  if (claims == Claims::refresh) {
    recording.stale.false_claims =
        recording.verdict.checked.false_claims + (run.setup_overruled ? 1 : 0);
  }
  recording.document = in_written_order(std::move(original), run, claims);
  return recording;
}

}  // namespace beamcheck
