#include "replay/formats/request_fingerprint.hpp"

#include <absl/hash/hash.h>

#include <unordered_set>

#include "replay/reconstruct/find_replies.hpp"
#include "replay/reconstruct/prose.hpp"
#include "replay/text/values.hpp"

namespace beamcheck {
namespace {

using Hash = RequestFingerprint::Hash;

/// 0 for none.
Hash hash_of_text(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const std::size_t start = text.find_first_not_of(space);
  if (start == std::string_view::npos) return 0;
  return absl::HashOf(
      absl::string_view(text.data() + start, text.find_last_not_of(space) + 1 - start));
}

/// Clients turn a string into such a part to mark it for the cache, and back again.
bool is_only_text(const json::Node& part) {
  bool has_more = false;
  part.for_each_member([&](std::string_view key, const json::Node&) {
    has_more = has_more || !is_one_of(key, {"type", "text", "cache_control"});
  });
  return part["text"].is_string() && !has_more;
}

bool is_plain_text(const json::Node& content) {
  return content.is_string() ||
         (content.is_array() ? std::ranges::all_of(content.items(), is_only_text)
                             : is_only_text(content));
}

Hash hash_of_content(const json::Node& content) {
  if (content.is_string()) return hash_of_text(content.text());
  return is_plain_text(content) ? hash_of_text(whole_text(content)) : json::digest(content);
}

/// 0 for an event that is no part of what was said and done.
Hash hash_of_event(const Event& event, json::Store& store) {
  switch (event.kind) {
    case Event::Kind::user_text: return hash_of_content(event.content);
    case Event::Kind::assistant_text:
      return hash_of_text(without_reasoning(whole_text(event.content)));
    case Event::Kind::call: {
      const auto decoded = event.content ? store.decode(*event.content.value()) : std::nullopt;
      const Hash arguments = decoded ? json::digest(*decoded) : json::digest(event.content);
      return absl::HashOf(hash_of_text(event.id), hash_of_text(event.name), arguments);
    }
    case Event::Kind::result:
      return absl::HashOf(hash_of_text(event.id), hash_of_content(event.content));
    case Event::Kind::stray_row: return json::digest(event.content);
    case Event::Kind::unread: break;
  }
  return 0;
}

bool is_of_model(const Event& event) {
  return event.kind == Event::Kind::call || event.kind == Event::Kind::assistant_text;
}

/// A harness may end each request on words that it then takes back, such as the steps that are
/// left.
bool is_reminder(const Event& event) {
  if (event.kind != Event::Kind::user_text || !is_plain_text(event.content)) return false;
  return !contains(whole_text(event.content), "{");
}

void add_reply_digests(const json::Node& content, json::Store& store,
                       std::vector<std::uint64_t>& digests) {
  if (!content) return;
  for (const Reply& reply : find_replies(content, {}, store, false).replies) {
    if (reply.is_full()) digests.push_back(reply.digest());
  }
}

Hash hash_of_last_call(std::span<const Event> events, Hash labels) {
  const Event* const call = last_unique_call_in(events);
  return call != nullptr ? absl::HashOf(hash_of_text(call->id), labels) : 0;
}

/// Chats with other labels are other chats.
Hash hash_of_labels(const json::Node& record) {
  Hash hash = 0;
  for (const std::string_view key : {"run", "agent", "game", "levels", "puzzle", "set"})
    hash = absl::HashOf(hash, json::digest(record[key]));
  return hash;
}

class RequestFingerprinter {
 public:
  RequestFingerprinter(const json::Node& record, const ChatList& request, json::Store& store)
      : store_(store) {
    fingerprint_.named_history = hash_of_text(history_named_by(request));
    fingerprint_.history.push_back(hash_of_labels(record) + fingerprint_.named_history);
  }

  void add_history(std::span<const Event> events) {
    fingerprint_.call_in_history = hash_of_last_call(events, fingerprint_.history.front());
    bool follows_input = false;
    for (const Event& event : events) {
      Hash last = fingerprint_.history.back();
      if ((follows_input && is_reminder(event)) || !add(event, last)) continue;

      follows_input = !is_of_model(event);
      fingerprint_.history.push_back(last);
      if (is_of_model(event)) fingerprint_.turn_ends.push_back(fingerprint_.history.size());
      fingerprint_.is_opening = fingerprint_.is_opening && !is_of_model(event);
      fingerprint_.is_waiting = event.kind != Event::Kind::assistant_text;
    }
    fingerprint_.is_waiting = fingerprint_.is_waiting || fingerprint_.is_opening;
  }

  void add_answer(std::span<const Event> events) {
    Hash last = fingerprint_.history.back();
    for (const Event& event : events) add(event, last);
    if (last == fingerprint_.history.back()) return;
    fingerprint_.call_in_answer =
        fingerprint_.answers.empty() ? hash_of_last_call(events, fingerprint_.history.front()) : 0;
    fingerprint_.answers.push_back(last);
    const auto has = [&](Event::Kind kind) {
      return std::ranges::find(events, kind, &Event::kind) != events.end();
    };
    fingerprint_.is_waiting = true;
    fingerprint_.may_lose_answer = !has(Event::Kind::result) && !has(Event::Kind::user_text) &&
                                   (!fingerprint_.is_opening || has(Event::Kind::call));
  }

  RequestFingerprint take() { return std::move(fingerprint_); }

 private:
  bool add(const Event& event, Hash& last) {
    add_reply_digests(event.kind == Event::Kind::unread ? event.content : event.echo, store_,
                      fingerprint_.stray_replies);
    const Hash hash = hash_of_event(event, store_);
    if (hash != 0) last = absl::HashOf(last, event.kind, hash);
    return hash != 0;
  }

  json::Store& store_;
  RequestFingerprint fingerprint_;
};

}  // namespace

std::optional<RequestFingerprint> fingerprint_request(std::span<const json::Record> records,
                                                      const ChatShape& shape,
                                                      json::Parser& parser) try {
  json::Store store(parser);
  const json::Record& record = records.front();
  const auto root = store.parse(record);
  if (!root || member(*root, "steps")) return std::nullopt;
  const json::Node node(*root, record.start.line);
  const ChatList list = find_chat_list(node, shape, &store);
  if (list.key.empty() && !node.is_array()) return std::nullopt;

  ChatBuilder chat(shape, store);
  chat.add_whole(node);
  for (const json::Record& more : records.subspan(1)) {
    const auto item = store.parse(more);
    if (!item || holds_whole_chat({*item, 0}, shape, store)) return std::nullopt;
    chat.add_item({*item, more.start.line});
  }
  const std::vector<Conversation> conversations = chat.finish();
  RequestFingerprinter fingerprinter(node, list, store);
  fingerprinter.add_history(std::span(conversations.front().events()).first(chat.listed_events()));
  for (const Conversation& conversation : conversations) {
    if (!conversation.problem().empty()) return std::nullopt;
    fingerprinter.add_answer(std::span(conversation.events()).subspan(chat.listed_events()));
  }
  RequestFingerprint result = fingerprinter.take();
  result.model = hash_of_text(json::write(conversations.front().agent));
  if (list.wrappers.empty()) result.chat_id = json::digest(node["id"]);
  result.history_name = hash_of_text(chat.history_name());
  return result;
} catch (const ReadError&) {
  return std::nullopt;
}

bool holds_replies(const json::Record& record, std::span<const std::uint64_t> replies,
                   const ChatShape& shape, json::Parser& parser) {
  if (replies.empty()) return true;
  json::Store store(parser);
  ChatBuilder chat(shape, store);
  chat.add_whole({store.parse(record).value(), record.start.line});
  const std::vector<Conversation> conversations = chat.finish();
  std::vector<std::uint64_t> found;
  for (const Event& event : conversations.front().events()) {
    if (is_of_model(event)) continue;
    add_reply_digests(event.content, store, found);
    add_reply_digests(event.echo, store, found);
  }
  const std::unordered_set<std::uint64_t> held(found.begin(), found.end());
  return std::ranges::all_of(replies, [&](std::uint64_t reply) { return held.contains(reply); });
}

}  // namespace beamcheck
