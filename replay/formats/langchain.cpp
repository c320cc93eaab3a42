// LangChain's messages, as `model_dump`, `messages_to_dict` or `dumps` writes them, and the states
// and updates of LangGraph that hold them.

#include "replay/formats/chat_file.hpp"

namespace beamcheck {
namespace {

enum class Speaker : std::uint8_t { none, system, human, ai, tool, other };

/// A name is a message's `type` or its class, as `ai`, `AIMessage` and `AIMessageChunk` are.
Speaker speaker_named(std::string_view name) {
  const std::string word = lowercase(name.substr(0, name.find("Message")));
  if (word == "ai") return Speaker::ai;
  if (word == "human") return Speaker::human;
  if (word == "system") return Speaker::system;
  if (word == "tool" || word == "function") return Speaker::tool;
  return word == "remove" ? Speaker::other : Speaker::none;
}

json::Node fields_of(const json::Node& message) {
  for (const std::string_view key : {"kwargs", "data"}) {
    if (message[key].is_object()) return message.locate(key);
  }
  return message;
}

Speaker speaker_of(const json::Node& message) {
  const json::Node fields = fields_of(message);
  if (!fields.any_of({"content", "tool_calls", "tool_call_id", "additional_kwargs"}))
    return Speaker::none;
  const std::vector<json::Node> path = message["id"].items();
  return speaker_named(path.empty() ? message["type"].text() : path.back().text());
}

void add_langchain_call(const json::Node& call, MessageReader& chat) {
  const json::Node named = call["function"].is_object() ? call.locate("function") : call;
  chat.add_call(call["id"], named["name"].text(), named.any_of({"args", "arguments"}));
}

bool is_later_piece(const json::Node& chunk) { return chunk["name"].text().empty(); }

bool is_copy_of_call(const json::Node& block) {
  return is_one_of(block["type"].text(), {"tool_use", "tool_call", "function_call",
                                          "custom_tool_call", "invalid_tool_call"});
}

/// A call is logged up to three times: as LangChain parsed it, as the API sent it, and as a block.
void add_ai_message(const json::Node& fields, MessageReader& chat) {
  chat.conversation.set_model(
      fields["response_metadata"].any_of({"model_name", "model", "model_id"}).text());
  if (std::ranges::any_of(fields["tool_call_chunks"].items(), is_later_piece)) {
    throw ReadError(
        "a call is logged in the pieces that it was streamed in; log whole messages, as "
        R"(stream_mode="updates" gives them)");
  }
  const std::vector<json::Node> invalid = fields["invalid_tool_calls"].items();
  std::vector<json::Node> calls = fields.locate("tool_calls").items();
  const json::Node raw = fields["additional_kwargs"];
  if (calls.empty() && invalid.empty()) calls = raw["tool_calls"].items();

  if (calls.empty() && invalid.empty()) {
    chat.add_content("assistant", fields["content"], {});
    if (const json::Node call = raw["function_call"])
      chat.add_call(call["name"], call["name"].text(), call["arguments"]);
  } else {
    chat.add_text(Event::Kind::assistant_text, fields["content"]);
    for (const json::Node& call : invalid) {
      add_langchain_call(call, chat);
      chat.add_result(call["id"], call["error"], /*failed=*/true);
    }
    for (const json::Node& call : calls) add_langchain_call(call, chat);
    for (const json::Node& block : fields["content"].items()) {
      if (!is_copy_of_call(block)) chat.add_block(block);
    }
  }
  chat.add_unread(raw, "a message",
                  {"tool_calls", "function_call", "reasoning", "reasoning_content"});
}

void add_fields(Speaker speaker, const json::Node& fields, MessageReader& chat) {
  chat.conversation.next_turn();
  const json::Node content = fields.locate("content");
  if (speaker == Speaker::ai) {
    add_ai_message(fields, chat);
  } else if (speaker == Speaker::tool) {
    // The oldest kind of result names its function, and some tracers keep the call's id as its own.
    const bool is_by_name = lowercase(fields["type"].text()).starts_with("function");
    chat.add_result(is_by_name ? fields["name"] : fields.any_of({"tool_call_id", "id", "name"}),
                    content, fields["status"].text() == "error", fields["artifact"]);
  } else if (speaker != Speaker::system || chat.has_assistant()) {
    chat.add_text(Event::Kind::user_text, content);
  }
  if (speaker != Speaker::ai) chat.add_unread(fields["additional_kwargs"], "a message", {});
  chat.add_unread(fields, "a message",
                  {"content", "type", "id", "name", "tool_calls", "invalid_tool_calls",
                   "tool_call_chunks", "tool_call_id", "status", "additional_kwargs",
                   "usage_metadata", "lc_kwargs", speaker == Speaker::tool ? "artifact" : ""});
}

/// LangGraph streams what each node adds to the state, under that node's name.
std::vector<json::Node> messages_in_update(const json::Node& record) {
  std::vector<json::Node> messages;
  record.for_each_member([&](std::string_view, const json::Node& state) {
    const json::Node held = state["messages"];
    if (held.is_object()) messages.push_back(held);
    std::ranges::copy(held.items(), std::back_inserter(messages));
  });
  return messages;
}

bool is_langchain_message(const json::Node& value) { return speaker_of(value) != Speaker::none; }

bool add_langchain_message(const json::Node& message, MessageReader& chat) {
  if (const Speaker speaker = speaker_of(message); speaker != Speaker::none) {
    add_fields(speaker, fields_of(message), chat);
    return true;
  }
  // A state may hold messages as its user wrote them, with a role.
  if (chat.add(fields_of(message))) return true;
  const std::vector<json::Node> held = messages_in_update(message);
  for (const json::Node& inner : held) {
    if (!add_langchain_message(inner, chat)) chat.add_text(Event::Kind::stray_row, inner);
  }
  if (held.empty()) return false;
  message.for_each_member([&](std::string_view, const json::Node& state) {
    state["messages"] ? chat.add_unread(state, "the messages", {"messages"})
                      : chat.add_text(Event::Kind::unread, state);
  });
  return true;
}

std::vector<json::Node> generations_in(const json::Node& result) {
  std::vector<json::Node> answers;
  for (const json::Node& prompt : result["generations"].items()) {
    for (const json::Node& one : as_list(prompt)) answers.push_back(fields_of(one)["message"]);
  }
  return answers;
}

const ChatShape langchain_chat{.list_keys = {"messages", "chat_history"},
                               .message_keys = {"content", "kwargs", "data"},
                               .prompt_keys = {"tools"},
                               .is_message = is_langchain_message,
                               .add = add_langchain_message,
                               .answers_in = generations_in,
                               .label = [](const json::Node& record, Conversation& conversation) {
                                 const json::Node labels =
                                     record["config"] ? record["config"]["configurable"] : record;
                                 if (conversation.id.is_null())
                                   conversation.id = labels.label("thread_id");
                               }};

/// Other logs have rows of the types `system` and `tool` too.
bool has_langchain_marks(const json::Node& message) {
  const Speaker speaker = speaker_of(message);
  if (speaker == Speaker::none || message["role"]) return false;
  return speaker == Speaker::ai || speaker == Speaker::human || message["lc"] ||
         fields_of(message)["additional_kwargs"];
}

Likeness recognise_langchain(const json::Node& record) {
  const bool is_ours =
      std::ranges::any_of(messages_of(record, langchain_chat), has_langchain_marks) ||
      std::ranges::any_of(messages_in_update(record), has_langchain_marks);
  return is_ours ? Likeness::sure : Likeness::none;
}

}  // namespace

const LogFormat langchain_format = with_chats<langchain_chat>(
    {.name = "langchain", .title = "LangChain log", .recognise = recognise_langchain});

}  // namespace beamcheck
