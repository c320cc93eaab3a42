#pragma once

#include <functional>

#include "replay/reconstruct/call.hpp"
#include "replay/reconstruct/conversation.hpp"
#include "replay/transcript/transcript.hpp"

// One reconstruction serves every kind of log. The game's replies are the evidence: a run fails
// only when no reading of the log explains them, and passes only when every reply was checked.

namespace beamcheck {

struct LoggedRun;

/// Takes each transcript in turn. It has no source or format yet.
using TranscriptSink = std::function<void(Transcript&)>;

/// Gives a transcript for each run, and never none. If nothing was played, that transcript
/// `holds_no_game`, and its problem is only the cause.
void reconstruct(CallLog log, const ReadOptions& options, const TranscriptSink& sink);
void reconstruct(const Conversation& conversation, const ReadOptions& options, json::Store& store,
                 const TranscriptSink& sink);

/// Lets a reader stop soon after a run passes the limit on steps, however long the rest is.
class StepLimit {
 public:
  /// Marks the conversation as cut, if so. It is cheap enough to ask after every message.
  bool is_passed_by(Conversation& conversation, const ReadOptions& options, json::Store& store);

 private:
  std::size_t next_look_ = max_steps + 1000;
};

/// The transcript of one run of a log of calls.
Transcript transcript_of(LoggedRun& run, const CallLog& log, const ReadOptions& options);

}  // namespace beamcheck
