#include "replay/formats/messages.hpp"

#include "replay/text/values.hpp"

namespace beamcheck {
namespace {

bool is_tool_item(std::string_view type) {
  return type.ends_with("_call") || type.ends_with("_call_output") ||
         type == "function_call_result";
}

/// Whether this is the `type` of an item of OpenAI Responses that has no role.
bool is_response_item(std::string_view type) {
  return is_tool_item(type) || is_one_of(type, {"reasoning", "mcp_list_tools",
                                                "mcp_approval_request", "mcp_approval_response"});
}

bool is_tool_block(std::string_view type) {
  return type.ends_with("tool_use") || type.ends_with("tool_result") || is_tool_item(type);
}

bool has_tool_blocks(const json::Node& content) {
  return std::ranges::any_of(
      content.items(), [](const json::Node& block) { return is_tool_block(block["type"].text()); });
}

/// SDKs for JavaScript respell the API's keys.
json::Node tool_calls_of(const json::Node& message) {
  return message.any_of({"tool_calls", "toolCalls"});
}

bool holds_result(const json::Node& block) {
  const std::string_view type = block["type"].text();
  return type.ends_with("tool_result") || (type.ends_with("_call") && block["output"]);
}

bool is_flagged_as_error(const json::Node& result) {
  return result.any_of({"is_error", "isError"}).is_true() ||
         is_one_of(result["status"].text(), {"error", "failed"});
}

/// What a whole API response, or a logger's wrapper, holds.
std::vector<json::Node> wrapped_in(const json::Node& item) {
  if (const auto choices = item["choices"].items(); !choices.empty())
    return {choices.front()["message"]};
  const json::Node message = item["message"];
  return message.is_object() ? std::vector{message} : item.locate("output").items();
}

}  // namespace

json::Node first_item(const json::Node& list) {
  Element first;
  const bool has_one = list.is_array() && list.value()->at(0).get(first) == simdjson::SUCCESS;
  return has_one ? json::Node(first, list.line()) : json::Node();
}

std::vector<json::Node> as_list(const json::Node& value) {
  return value.is_array() ? value.items() : std::vector{value};
}

bool is_system_role(std::string_view role) { return is_one_of(role, {"system", "developer"}); }

std::vector<json::Node> choices_in(const json::Node& response) {
  std::vector<json::Node> messages;
  for (const json::Node& choice : response.locate("choices").items()) {
    if (choice["message"].is_object()) messages.push_back(choice["message"]);
  }
  return messages;
}

bool looks_like_message(const json::Node& value) {
  return (!value["role"].text().empty() && !value["action"] && !value["row"]) ||
         is_response_item(value["type"].text()) ||
         is_one_of(value["object"].text(), {"response", "chat.completion"}) ||
         value["message"]["role"];
}

bool has_own_calls(const json::Node& message) {
  return first_item(tool_calls_of(message)) || message["function_call"] ||
         has_tool_blocks(message["content"]);
}

bool MessageReader::add(const json::Node& item, const json::Node& echo) {
  // The name is copied, because the caller may free an item that holds no message.
  const std::string_view model = item["model"].text();
  if (!model.empty() && model != conversation.last_model())
    conversation.set_model(store_.keep(std::string(model)));
  if (item["role"] || is_response_item(item["type"].text())) {
    add_message(item, echo);
    return true;
  }
  bool has_message = false;
  for (const json::Node& inner : wrapped_in(item)) has_message = add(inner, echo) || has_message;
  return has_message;
}

void MessageReader::add_message(const json::Node& message, const json::Node& echo) {
  const std::string_view role = message["role"].text();
  if (!role.empty()) conversation.next_turn();
  add_block(message, echo);
  if (role.empty()) return;

  const json::Node content = message["content"];

  if (is_one_of(role, {"tool", "function"}) && !has_tool_blocks(content)) {
    // In the oldest shape, a function's name stands for the call's id.
    json::Node id = message.any_of({"tool_call_id", "toolCallId"});
    if (!id && last_call_has_id_) id = message["name"];
    if (!id) id = message.any_of({"tool_use_id", "call_id"});
    add_result(id, content, is_flagged_as_error(message),
               echo ? echo : message.any_of({"structuredContent", "artifact", "output", "result"}));
  } else {
    add_content(role, content, echo);
    add_completion_calls(message);
  }
  add_unread(message, "a message",
             {"role", "content", "type", "id", "phase", "name", "model", "tool_calls", "toolCalls",
              "function_call", "tool_call_id", "usage", "reasoning", "reasoning_content",
              "reasoning_details", "thinking", "thinking_blocks"});
}

void MessageReader::add_content(std::string_view role, const json::Node& content,
                                const json::Node& echo) {
  const bool is_assistant = role == "assistant";
  const std::vector<json::Node> blocks = content.items();
  if (is_assistant && std::ranges::any_of(blocks, holds_result)) return add_in_order(blocks);
  if (is_assistant) add_text(Event::Kind::assistant_text, content);
  const bool is_input = !is_assistant && !is_instruction(role);

  std::vector<json::Node> others;
  const bool is_one_result = std::ranges::count_if(blocks, [](const json::Node& block) {
                               return is_tool_block(block["type"].text());
                             }) == 1;
  for (const json::Node& block : blocks) {
    if (!add_block(block, is_one_result ? echo : json::Node())) others.push_back(block);
  }
  if (!is_input) return;
  if (others.size() == blocks.size()) return add_text(Event::Kind::user_text, content);
  for (const json::Node& block : others) add_text(Event::Kind::user_text, block);
}

// Where the API runs the tools, one message may be a whole game and the last word on it.
void MessageReader::add_in_order(std::span<const json::Node> blocks) {
  for (const json::Node& block : blocks) {
    if (is_tool_block(block["type"].text())) end_text();
    if (!add_block(block)) add_text_piece(block);
  }
  end_text();
}

bool MessageReader::add_block(const json::Node& block, const json::Node& echo) {
  const std::string_view type = block["type"].text();
  if (!is_tool_block(type)) return false;
  const json::Node id = block.any_of({"tool_use_id", "call_id", "callId", "tool_call_id", "id"});
  if (type.ends_with("_output") || type.ends_with("_result")) {
    add_result(id, block.any_of({"content", "output", "result"}), is_flagged_as_error(block),
               echo ? echo : block["structuredContent"]);
    return true;
  }
  const std::string_view tool =
      block["name"] ? block["name"].text() : block["function"]["name"].text();
  const json::Node arguments = block.any_of({"arguments", "input", "args", "action", "code"});
  add_call(id, tool.empty() ? type : tool, arguments ? arguments : block["function"]["arguments"]);
  // A tool that the API ran has its result in the same item.
  if (const json::Node output = block.any_of({"output", "outputs", "error"})) {
    add_result(id, output, block["error"] || is_flagged_as_error(block));
  }
  return true;
}

void MessageReader::add_completion_calls(const json::Node& message) {
  for (const json::Node& call : tool_calls_of(message).items()) {
    const json::Node inner = call.any_of({"function", "custom"});
    const json::Node& named = inner.is_object() ? inner : call;
    add_call(call["id"], named["name"].text(), named.any_of({"arguments", "input", "args"}));
  }
  if (const json::Node call = message["function_call"]) {
    add_call(call["name"], call["name"].text(), call["arguments"]);
  }
}

void MessageReader::add_call(const json::Node& id, std::string_view tool,
                             const json::Node& arguments) {
  has_assistant_ = true;
  ++open_calls_;
  last_call_has_id_ = static_cast<bool>(id);
  conversation.add({Event::Kind::call, arguments, arguments.line(), id_text(id), tool});
}

void MessageReader::add_result(const json::Node& id, const json::Node& content, bool failed,
                               const json::Node& echo) {
  open_calls_ = 0;
  conversation.add({Event::Kind::result, content, content.line(), id_text(id), {}, failed, echo});
}

void MessageReader::add_text(Event::Kind kind, const json::Node& content) {
  has_assistant_ = has_assistant_ || kind == Event::Kind::assistant_text;
  open_calls_ = 0;
  conversation.add({kind, content, content.line()});
}

void MessageReader::add_copy(const json::Node& value) {
  if (value && copies_.insert(json::digest(value)).second)
    conversation.add({.content = value, .line = value.line()});
}

void MessageReader::add_unread(const json::Node& object, std::string_view beside,
                               std::initializer_list<std::string_view> read_keys) {
  object.for_each_member([&](std::string_view key, const json::Node& value) {
    if (is_one_of(key, read_keys)) return;
    conversation.add({.content = value, .line = value.line(), .name = key, .beside = beside});
  });
}

void MessageReader::end_text() {
  const std::vector<json::Node> pieces = std::exchange(pieces_, {});
  if (pieces.empty()) return;
  std::string text;
  for (const json::Node& piece : pieces) text += whole_text(piece);
  const auto joined = pieces.size() == 1 ? pieces.front().value() : store_.parse(json::write(text));
  joined ? add_text(Event::Kind::assistant_text, {*joined, pieces.front().line()})
         : conversation.mark_unreadable("a streamed text is too long");
}

json::Node MessageReader::text_node(std::string_view text, std::size_t line) {
  const auto value = store_.parse(json::write(text));
  if (!value) throw ReadError("a text is too long");
  return {*value, line};
}

std::string_view MessageReader::id_text(const json::Node& id) {
  return !id || id.is_string() ? id.text() : store_.keep(simdjson::minify(*id.value()));
}

}  // namespace beamcheck
