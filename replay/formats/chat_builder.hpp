#pragma once

#include <initializer_list>
#include <set>
#include <string_view>
#include <vector>

#include "replay/formats/messages.hpp"
#include "replay/formats/streams.hpp"

namespace beamcheck {

/// How one API or library spells a chat.
struct ChatShape {
  using Keys = std::initializer_list<std::string_view>;

  Keys list_keys;     ///< Where a whole chat keeps its messages. The first that is a list counts.
  Keys message_keys;  ///< A lone message has one of these before any of `list_keys`.
  Keys prompt_keys = {};     ///< Instructions and tools' definitions, whose examples are not read.
  Keys optional_lists = {};  ///< Those of `list_keys` that a lone response has too, but empty.

  /// Whether a value that stands beside the list, or first in a list there, goes on with the chat.
  bool (*is_message)(const json::Node& value) = nullptr;
  /// Adds a message. False if it is none. Throws ReadError.
  bool (*add)(const json::Node& message, MessageReader& chat) = nullptr;
  /// The model's answers in a whole response of the API; none in any other value. Each is given to
  /// `add`, and each of several is a run of its own. May be null.
  std::vector<json::Node> (*answers_in)(const json::Node& response) = nullptr;
  /// Labels a whole chat that has not the usual `run` or `id`, and `agent` or `model`. May be null.
  void (*label)(const json::Node& record, Conversation& conversation) = nullptr;
};

/// Where gateways, batch files and logs of invocations keep the two halves of a call to a model,
/// and LangGraph its state.
inline const ChatShape::Keys request_keys{
    "request", "request_body",  "requestBody",          "body",   "params",
    "input",   "inputBodyJson", "proxy_server_request", "inputs", "kwargs",
    "values",  "checkpoint",    "channel_values"};
inline const ChatShape::Keys response_keys{"response",       "response_body", "responseBody",
                                           "body",           "result",        "output",
                                           "outputBodyJson", "outputs",       "response_obj"};
inline constexpr int most_wrappers = 3;

/// The object with a chat's list of messages: the record, or a request that it wraps.
struct ChatList {
  json::Node holder;
  std::string_view key;                         ///< Empty if there is no list.
  std::vector<std::string_view> wrappers = {};  ///< The keys that lead to the holder.
};
/// Without a store, bodies that were logged as strings are not looked into.
ChatList find_chat_list(const json::Node& record, const ChatShape& shape, json::Store* store);

/// The last call, if its id was drawn at random. A short id may be a count, which every chat has.
const Event* last_unique_call_in(std::span<const Event> events);

/// Whether a record is a chat by itself, rather than one message of a chat.
bool holds_whole_chat(const json::Node& record, const ChatShape& shape, json::Store& store);

/// What a request names in place of sending its history: the last response, or a conversation.
std::string_view history_named_by(const ChatList& request);

/// Makes one chat of whole records, messages, responses and their streams.
class ChatBuilder {
 public:
  ChatBuilder(const ChatShape& shape, json::Store& store)
      : shape_(shape), chat_(store), stream_(store) {}

  [[nodiscard]] Conversation& conversation() { return chat_.conversation; }

  /// Adds a record that `holds_whole_chat`. Throws ReadError.
  void add_whole(const json::Node& record);
  /// Adds a message, a response, a stream's event or a page of a list.
  void add_item(const json::Node& item);
  /// Takes what is new in a request whose history was trimmed or masked. False if that history's
  /// last call is not the last of this chat, with or without its answer.
  bool go_on_with(ChatBuilder& later);
  /// The chat, once for each of the choices that it ends on.
  std::vector<Conversation> finish();

  /// How many events the last whole record had in its list, before what stands beside it.
  [[nodiscard]] std::size_t listed_events() const { return listed_events_; }
  /// The name under which the server keeps the history so far, if it does.
  [[nodiscard]] std::string_view history_name() const {
    return conversation_id_.empty() ? response_id_ : conversation_id_;
  }

 private:
  /// What is known of a whole record while the keys beside its list of messages are read.
  struct RecordState {
    ChatList list;
    std::vector<json::Node> messages;
    std::set<std::uint64_t> listed = {};  ///< Their digests, once they are needed.
    std::set<std::uint64_t> added = {};
    int located = 0;
  };

  void label(const json::Node& record, const json::Node& request);
  void add_members(const json::Node& object, std::string_view read_key, RecordState& beside,
                   int depth);
  void add_member(const json::Node& object, std::string_view key, const json::Node& member,
                  RecordState& beside, int depth);
  void add_plain_answer(const json::Node& text, const RecordState& beside);
  void add_more(std::span<const json::Node> items, bool follows_request, RecordState& beside);
  void add_other_item(const json::Node& item);
  void add_answers(std::vector<json::Node> answers);
  void add_message(const json::Node& message);
  void add_event(const json::Node& event);
  void add_page(const json::Node& page);
  void add_streamed();
  void end_open_messages();
  [[nodiscard]] bool ends_on_call(std::string_view id) const;
  void add_if_rewritten(std::span<const Event> history);
  void end_stream_and_pages();
  void choose_answer(const json::Node& next);

  const ChatShape& shape_;
  MessageReader chat_;
  StreamReader stream_;
  json::Node streamed_;  ///< The last message, if it was streamed. A harness may then log it whole.
  std::vector<json::Node> page_items_;
  std::vector<json::Node> choices_;  ///< Of the last response, until something follows it.
  std::size_t listed_events_ = 0;
  std::string_view response_id_;
  std::string_view conversation_id_;
  std::string_view shared_call_;      ///< The id by which the last trimmed request was joined on.
  std::set<std::uint64_t> contents_;  ///< The digests of the first `digested_events_`.
  std::size_t digested_events_ = 0;
};

}  // namespace beamcheck
