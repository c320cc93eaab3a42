// Vercel's AI SDK: the messages that it gives a model, those that it keeps for a user interface,
// and the steps of a result.

#include "replay/formats/chat_file.hpp"

namespace beamcheck {
namespace {

constexpr std::string_view tool_prefix = "tool-";

bool is_sdk_tool_part(const json::Node& part) {
  const std::string_view type = part["type"].text();
  return type.starts_with(tool_prefix) || type == "dynamic-tool";
}

void add_sdk_call(const json::Node& part, std::string_view tool, MessageReader& chat) {
  chat.add_call(part["toolCallId"], tool, part.any_of({"input", "args", "rawInput"}));
}

void add_sdk_result(const json::Node& part, MessageReader& chat) {
  const json::Node output = part.any_of({"output", "result", "error", "errorText"});
  const bool failed =
      part.any_of({"error", "errorText"}) || part["isError"].is_true() ||
      is_one_of(output["type"].text(), {"error-text", "error-json", "execution-denied"});
  chat.add_result(part["toolCallId"], output, failed, part["experimental_content"]);
}

/// A user interface keeps a call and its result in one part, with a state.
void add_invocation(const json::Node& part, std::string_view tool, MessageReader& chat) {
  add_sdk_call(part, tool, chat);
  const std::string_view state = part["state"].text();
  if (part.any_of({"output", "result", "errorText"})) {
    add_sdk_result(part, chat);
  } else if (is_one_of(state, {"input-streaming", "partial-call", "approval-requested",
                               "output-denied", "output-error"})) {
    chat.add_result(part["toolCallId"], part["state"], /*failed=*/true);
  }
}

void add_sdk_tool_part(const json::Node& part, MessageReader& chat) {
  const std::string_view type = part["type"].text();
  const std::string_view tool = part["toolName"].text();
  if (const json::Node invocation = part.locate("toolInvocation")) {
    add_invocation(invocation, invocation["toolName"].text(), chat);
  } else if (type == "dynamic-tool" || part["state"].is_string()) {
    add_invocation(part, type == "dynamic-tool" ? tool : type.substr(tool_prefix.size()), chat);
  } else if (type == "tool-call") {
    add_sdk_call(part, tool, chat);
  } else if (type == "tool-result" || type == "tool-error") {
    add_sdk_result(part, chat);
  } else {
    chat.add_text(Event::Kind::unread, part);
  }
}

/// One message of a user interface may be a whole game, so each of its texts stands alone.
void add_sdk_parts(std::span<const json::Node> parts, bool is_assistant, MessageReader& chat) {
  for (const json::Node& part : parts) {
    const std::string_view type = part["type"].text();
    if (is_sdk_tool_part(part)) {
      add_sdk_tool_part(part, chat);
    } else if (type == "step-start") {
      chat.conversation.next_turn();
    } else if (!is_assistant) {
      chat.add_text(Event::Kind::user_text, part);
    } else if (!contains(type, "reasoning")) {
      chat.add_text(type == "text" ? Event::Kind::assistant_text : Event::Kind::unread, part);
    }
  }
}

bool is_sdk_step(const json::Node& value) {
  return !value["role"] && value.any_of({"finishReason", "stepType"}) &&
         value.any_of({"content", "text", "toolCalls", "response"});
}

bool add_sdk_message(const json::Node& message, MessageReader& chat);

/// A step's `response.messages` repeats every step so far, so it serves only if there is no other.
void add_sdk_step(const json::Node& step, MessageReader& chat) {
  const json::Node response = step.locate("response");
  chat.conversation.set_model((response["modelId"] ? response : step["model"])["modelId"].text());
  const bool has_content = step["content"].is_array();
  if (has_content) {
    add_sdk_parts(step.locate("content").items(), /*is_assistant=*/true, chat);
  } else if (step["toolCalls"]) {
    chat.add_text(Event::Kind::assistant_text, step["text"]);
    for (const json::Node& call : step.locate("toolCalls").items())
      add_sdk_call(call, call["toolName"].text(), chat);
    for (const json::Node& result : step.locate("toolResults").items())
      add_sdk_result(result, chat);
  } else {
    if (!response["messages"]) chat.add_text(Event::Kind::assistant_text, step["text"]);
    for (const json::Node& message : response.locate("messages").items())
      add_sdk_message(message, chat);
  }
  chat.add_unread(step, "a message",
                  {"content", "text", "toolCalls", has_content ? "" : "toolResults", "reasoning",
                   "reasoningText", "reasoningDetails", "request", "response", "usage"});
  for (const json::Node& message : response["messages"].items()) {
    if (message["role"].text() == "tool") chat.add_copy(message);
  }
}

bool has_sdk_parts(const json::Node& message) {
  return message["parts"].is_array() || message["toolInvocations"] ||
         std::ranges::any_of(message["content"].items(), is_sdk_tool_part);
}

bool add_sdk_message(const json::Node& message, MessageReader& chat) {
  const std::string_view role = message["role"].text();
  const bool is_step = is_sdk_step(message);
  if (!is_step && (role.empty() || !has_sdk_parts(message))) return chat.add(message);
  chat.conversation.next_turn();
  if (is_step) add_sdk_step(message, chat);
  if (is_step || chat.is_instruction(role)) return true;

  chat.conversation.set_model(message["metadata"].any_of({"model", "modelId"}).text());
  const std::vector<json::Node> parts =
      message.locate(message["parts"] ? "parts" : "content").items();
  add_sdk_parts(parts, role == "assistant", chat);
  // Before there were parts, the calls stood beside the text. For a while they stood in both.
  if (std::ranges::none_of(parts, is_sdk_tool_part)) {
    for (const json::Node& invocation : message.locate("toolInvocations").items())
      add_invocation(invocation, invocation["toolName"].text(), chat);
  }
  if (parts.empty()) {
    chat.add_text(role == "assistant" ? Event::Kind::assistant_text : Event::Kind::user_text,
                  message["content"]);
  }
  chat.add_unread(message, "a message", {"id", "role", "content", "parts", "reasoning"});
  return true;
}

const ChatShape sdk_chat{
    .list_keys = {"messages", "steps", "responseMessages"},
    .message_keys = {"role"},
    .prompt_keys = {"tools", "system", "instructions", "prompt", "request", "reasoning",
                    "reasoningText"},
    .is_message =
        [](const json::Node& value) { return looks_like_message(value) || is_sdk_step(value); },
    .add = add_sdk_message,
    .label =
        [](const json::Node& record, Conversation& conversation) {
          if (record["model"]["modelId"] && !record["agent"])
            conversation.agent = record["model"].label("modelId");
        }};

bool has_sdk_marks(const json::Node& message) {
  const auto is_interface_part = [](const json::Node& part) {
    return is_sdk_tool_part(part) || part["type"].text() == "step-start" ||
           (part["type"].text() == "text" && part["text"]);
  };
  if (!message["role"]) return is_sdk_step(message) && message.any_of({"toolCalls", "response"});
  return message["toolInvocations"] ||
         std::ranges::any_of(message["parts"].items(), is_interface_part) ||
         std::ranges::any_of(message["content"].items(), is_sdk_tool_part);
}

Likeness recognise_sdk(const json::Node& record) {
  const json::Node step = first_item(record["steps"]);
  if (is_sdk_step(step) && !step["action"]) return Likeness::certain;
  const bool is_ours = has_sdk_marks(record) ||
                       std::ranges::any_of(record["response"]["messages"].items(), has_sdk_marks) ||
                       std::ranges::any_of(messages_of(record, sdk_chat), has_sdk_marks);
  return is_ours ? Likeness::sure : Likeness::none;
}

}  // namespace

const LogFormat vercel_format = with_chats<sdk_chat>(
    {.name = "vercel", .title = "Vercel AI SDK log", .recognise = recognise_sdk});

}  // namespace beamcheck
