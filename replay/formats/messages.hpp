#pragma once

#include <set>
#include <span>
#include <string_view>

#include "replay/reconstruct/conversation.hpp"

// The messages of OpenAI's and Anthropic's APIs, which most harnesses log much as they are.

namespace beamcheck {

/// None if it is no list, or is empty.
json::Node first_item(const json::Node& list);

/// The items of a list, or else the value alone.
std::vector<json::Node> as_list(const json::Node& value);

/// Whether a message with this role holds instructions for the model.
bool is_system_role(std::string_view role);

/// The message of each of a response's `choices`.
std::vector<json::Node> choices_in(const json::Node& response);

/// Whether a value is a message, an item of OpenAI Responses, or a wrapper of some.
bool looks_like_message(const json::Node& value);

/// Whether a message has calls or results in the way of the API, rather than in its text.
bool has_own_calls(const json::Node& message);

/// A conversation, and what is needed to add messages to it.
class MessageReader {
 public:
  explicit MessageReader(json::Store& store) : store_(store) {}

  Conversation conversation;

  /// Adds a message, or those of a whole API response or of a logger's wrapper. False if it holds
  /// none. `echo` is the harness's own copy of a result in it. Throws ReadError.
  bool add(const json::Node& item, const json::Node& echo = {});
  /// Adds a content block or an item, if it is a tool's call or result.
  bool add_block(const json::Node& block, const json::Node& echo = {});
  void add_content(std::string_view role, const json::Node& content, const json::Node& echo);
  /// Adds a message's `tool_calls`, or its `function_call`.
  void add_completion_calls(const json::Node& message);
  void add_call(const json::Node& id, std::string_view tool, const json::Node& arguments);
  void add_result(const json::Node& id, const json::Node& content, bool failed,
                  const json::Node& echo = {});
  void add_text(Event::Kind kind, const json::Node& content);
  /// Keeps a piece of the assistant's streamed text. `end_text` adds the pieces as one text.
  void add_text_piece(const json::Node& piece) { pieces_.push_back(piece); }
  void end_text();
  /// A string that a reader cut from a longer one, or joined from pieces.
  json::Node text_node(std::string_view text, std::size_t line);
  /// For text inside a value that has to be parsed or kept.
  [[nodiscard]] json::Store& store() const { return store_; }
  /// Hands on what should only repeat a result, unless it was handed on before.
  void add_copy(const json::Node& value);
  /// Hands on the members that the caller has no use for, in case they hold something of a game.
  void add_unread(const json::Node& object, std::string_view beside,
                  std::initializer_list<std::string_view> read_keys);

  [[nodiscard]] bool has_assistant() const { return has_assistant_; }
  /// Whether a message of this role would open the chat with instructions. Those are not read,
  /// since they may show a reply as an example.
  [[nodiscard]] bool is_instruction(std::string_view role) const {
    return !has_assistant_ && is_system_role(role);
  }
  /// How many calls have been made since the last text or result.
  [[nodiscard]] std::size_t open_calls() const { return open_calls_; }
  [[nodiscard]] bool last_call_has_id() const { return last_call_has_id_; }

 private:
  void add_message(const json::Node& message, const json::Node& echo);
  void add_in_order(std::span<const json::Node> blocks);

  std::string_view id_text(const json::Node& id);

  json::Store& store_;
  std::vector<json::Node> pieces_;
  std::set<std::uint64_t> copies_;
  bool has_assistant_ = false;
  std::size_t open_calls_ = 0;
  bool last_call_has_id_ = false;
};

}  // namespace beamcheck
