#include "replay/formats/request_print.hpp"

#include <absl/hash/hash.h>

#include <unordered_set>

#include "replay/reconstruct/find_replies.hpp"
#include "replay/reconstruct/prose.hpp"
#include "replay/text/values.hpp"

namespace beamcheck {
namespace {

using Print = RequestPrint::Print;

/// 0 for none.
Print print_of_text(std::string_view text) {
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

Print print_of_content(const json::Node& content) {
  if (content.is_string()) return print_of_text(content.text());
  return is_plain_text(content) ? print_of_text(whole_text(content)) : json::digest(content);
}

/// 0 for an event that is no part of what was said and done.
Print print_of(const Event& event, json::Store& store) {
  switch (event.kind) {
    case Event::Kind::user_text: return print_of_content(event.content);
    case Event::Kind::assistant_text:
      return print_of_text(without_reasoning(whole_text(event.content)));
    case Event::Kind::call: {
      const auto decoded = event.content ? store.decode(*event.content.value()) : std::nullopt;
      const Print arguments = decoded ? json::digest(*decoded) : json::digest(event.content);
      return absl::HashOf(print_of_text(event.id), print_of_text(event.name), arguments);
    }
    case Event::Kind::result:
      return absl::HashOf(print_of_text(event.id), print_of_content(event.content));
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

Print print_of_last_call(std::span<const Event> events, Print labels) {
  const Event* const call = last_unique_call_in(events);
  return call != nullptr ? absl::HashOf(print_of_text(call->id), labels) : 0;
}

/// Chats with other labels are other chats.
Print print_of_labels(const json::Node& record) {
  Print print = 0;
  for (const std::string_view key : {"run", "agent", "game", "levels", "puzzle", "set"})
    print = absl::HashOf(print, json::digest(record[key]));
  return print;
}

class RequestPrinter {
 public:
  RequestPrinter(const json::Node& record, const ChatList& request, json::Store& store)
      : store_(store) {
    print_.named_history = print_of_text(history_named_by(request));
    print_.history.push_back(print_of_labels(record) + print_.named_history);
  }

  void add_history(std::span<const Event> events) {
    print_.call_in_history = print_of_last_call(events, print_.history.front());
    bool follows_input = false;
    for (const Event& event : events) {
      Print last = print_.history.back();
      if ((follows_input && is_reminder(event)) || !add(event, last)) continue;

      follows_input = !is_of_model(event);
      print_.history.push_back(last);
      if (is_of_model(event)) print_.turn_ends.push_back(print_.history.size());
      print_.is_opening = print_.is_opening && !is_of_model(event);
      print_.is_waiting = event.kind != Event::Kind::assistant_text;
    }
    print_.is_waiting = print_.is_waiting || print_.is_opening;
  }

  void add_answer(std::span<const Event> events) {
    Print last = print_.history.back();
    for (const Event& event : events) add(event, last);
    if (last == print_.history.back()) return;
    print_.call_in_answer =
        print_.answers.empty() ? print_of_last_call(events, print_.history.front()) : 0;
    print_.answers.push_back(last);
    const auto has = [&](Event::Kind kind) {
      return std::ranges::find(events, kind, &Event::kind) != events.end();
    };
    print_.is_waiting = true;
    print_.may_lose_answer = !has(Event::Kind::result) && !has(Event::Kind::user_text) &&
                             (!print_.is_opening || has(Event::Kind::call));
  }

  RequestPrint take() { return std::move(print_); }

 private:
  bool add(const Event& event, Print& last) {
    add_reply_digests(event.kind == Event::Kind::unread ? event.content : event.echo, store_,
                      print_.stray_replies);
    const Print print = print_of(event, store_);
    if (print != 0) last = absl::HashOf(last, event.kind, print);
    return print != 0;
  }

  json::Store& store_;
  RequestPrint print_;
};

}  // namespace

std::optional<RequestPrint> print_request(std::span<const json::Record> records,
                                          const ChatShape& shape, json::Parser& parser) try {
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
  RequestPrinter printer(node, list, store);
  printer.add_history(std::span(conversations.front().events()).first(chat.listed_events()));
  for (const Conversation& conversation : conversations) {
    if (!conversation.problem().empty()) return std::nullopt;
    printer.add_answer(std::span(conversation.events()).subspan(chat.listed_events()));
  }
  RequestPrint print = printer.take();
  print.model = print_of_text(json::write(conversations.front().agent));
  if (list.wrappers.empty()) print.chat_id = json::digest(node["id"]);
  print.history_name = print_of_text(chat.history_name());
  return print;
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
