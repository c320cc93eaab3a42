#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "replay/formats/chat_builder.hpp"

namespace beamcheck {

/// Hashes that tell which requests to a model belong to one conversation. Each covers what was said
/// and done up to some point, however the messages were spelt.
struct RequestFingerprint {
  using Hash = std::uint64_t;

  std::vector<Hash> history;           ///< Before the request's first event, and after each.
  std::vector<std::size_t> turn_ends;  ///< How long `history` is after each event of the model's.
  std::vector<Hash> answers;           ///< After each answer that was logged with it.
  Hash model = 0;
  Hash chat_id =
      0;  ///< An `id` beside the messages, which may be the chat's or only the request's.
  Hash history_name = 0;   ///< Under which the server keeps the history, with this answer.
  Hash named_history = 0;  ///< The name that the request gave, in place of the history.
  /// The ids of the last call in the history, and in the answer, if no other chat can have them.
  Hash call_in_history = 0;
  Hash call_in_answer = 0;

  bool is_opening = true;   ///< The model has not spoken in the history.
  bool is_waiting = false;  ///< More is to come: an answer, or the result of a call.
  /// The answer has no result, and without it the request is no attempt of its own.
  bool may_lose_answer = false;

  /// The digests of the replies that stand under other keys than the messages' own.
  std::vector<std::uint64_t> stray_replies;
};

/// Of a request, and of its response if that is in the further records. None if the first is no
/// whole chat, or one has a fault.
std::optional<RequestFingerprint> fingerprint_request(std::span<const json::Record> records,
                                                      const ChatShape& shape, json::Parser& parser);

/// Whether a record that has a fingerprint holds every one of these replies, anywhere.
bool holds_replies(const json::Record& record, std::span<const std::uint64_t> replies,
                   const ChatShape& shape, json::Parser& parser);

}  // namespace beamcheck
