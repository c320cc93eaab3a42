// ShareGPT's conversations, and chats whose calls and results are written as tags in their text, as
// the templates of Hermes and Qwen have them.

#include "replay/formats/chat_file.hpp"
#include "replay/reconstruct/prose.hpp"
#include "replay/text/loose.hpp"

namespace beamcheck {
namespace {

constexpr std::string_view call_tag = "<tool_call>";
constexpr std::string_view response_tag = "<tool_response>";

struct TaggedText {
  std::vector<std::string_view> inside;
  std::string outside;
};

/// A tag that is never closed ends at the next one, or with the text.
TaggedText split_at_tags(std::string_view text, std::string_view open) {
  const std::string close = std::string(open).insert(1, "/");
  TaggedText split;
  std::size_t at = text.find(open);
  split.outside = text.substr(0, at);
  while (at != std::string_view::npos) {
    const std::size_t start = at + open.size();
    at = text.find(open, start);
    const std::string_view span = text.substr(start, at - start);
    const std::size_t end = span.rfind(close);
    split.inside.push_back(span.substr(0, end));
    if (end != std::string_view::npos) split.outside += span.substr(end + close.size());
  }
  return split;
}

/// The text between two marks; empty if one is missing.
std::string_view text_between(std::string_view text, std::string_view before,
                              std::string_view after) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  const std::size_t end = text.find(after);
  return end == std::string_view::npos ? std::string_view() : text.substr(0, end);
}

/// The value that a text spells, or else the text.
json::Node value_spelt(std::string_view text, std::size_t line, MessageReader& chat) {
  const auto value = chat.store().parse(text);
  return value ? json::Node(*value, line) : chat.text_node(text, line);
}

/// How a template spells each argument, where a call is not JSON.
struct ArgumentTags {
  std::string_view open;
  std::string_view after_key;
  std::string_view before_value;
  std::string_view close;
};
constexpr ArgumentTags qwen_tags{"<parameter=", ">", ">", "</parameter>"};
constexpr ArgumentTags glm_tags{"<arg_key>", "</arg_key>", "<arg_value>", "</arg_value>"};

void add_xml_call(std::string_view tool, const json::Node& call, const ArgumentTags& tags,
                  MessageReader& chat) {
  json::Document arguments = json::Document::object();
  constexpr std::size_t most_parameters = 64;
  std::string_view text = call.text();
  for (std::size_t count = 0; contains(text, tags.open); ++count) {
    if (count == most_parameters) throw ReadError("a call has too many parameters");
    text.remove_prefix(text.find(tags.open) + tags.open.size());
    const std::string_view parameter = text.substr(0, text.find(tags.open));
    std::string_view value = text_between(parameter, tags.before_value, tags.close);
    if (value.starts_with('\n')) value.remove_prefix(1);
    if (value.ends_with('\n')) value.remove_suffix(1);
    const auto parsed = chat.store().parse(value);
    arguments[std::string(text_between(parameter, "", tags.after_key))] =
        parsed ? json::to_document(*parsed) : json::Document(value);
  }
  chat.add_call({}, tool, value_spelt(json::write(arguments), call.line(), chat));
}

/// A call that is not JSON.
void add_text_call(const json::Node& call, MessageReader& chat) {
  const std::string_view text = call.text();
  if (contains(text, "<function="))
    return add_xml_call(text_between(text, "<function=", ">"), call, qwen_tags, chat);
  // GLM starts with the tool's name.
  const std::string_view start =
      text.substr(std::min(text.find_first_not_of(" \r\n"), text.size()));
  const std::string_view name = start.substr(0, start.find_first_of("<\r\n"));
  if (!name.empty() && name.find_first_of(" \"'{([") == std::string_view::npos)
    return add_xml_call(name, call, glm_tags, chat);
  // It is damaged, as by a lost backslash, but still names its tool.
  chat.add_call({}, text_between(text_between(text, R"("name")", ","), "\"", "\""), call);
}

/// Some data sets spell a call as Python does.
json::Node call_spelt(std::string_view text, std::size_t line, MessageReader& chat) {
  const json::Node spelt = value_spelt(text, line, chat);
  if (!spelt.is_string() || !contains(text, "'name'")) return spelt;
  const auto objects = json::find_objects(text, json::TextKind::output);
  const bool is_whole = objects.size() == 1 && !objects.front().is_cut;
  return is_whole ? value_spelt(objects.front().json, line, chat) : spelt;
}

/// Tags give a call no id, so results are paired with the calls of a message in order.
void add_spelt_calls(std::string_view text, std::size_t line, MessageReader& chat) {
  const json::Node spelt = call_spelt(text, line, chat);
  if (spelt.is_string()) return add_text_call(spelt, chat);
  for (const json::Node& call : as_list(spelt)) {
    const json::Node arguments = call.any_of({"arguments", "parameters", "args", "input"});
    chat.add_call({}, call["name"].text(), arguments || call["name"] ? arguments : call);
  }
}

void add_model_text(const json::Node& content, MessageReader& chat) {
  const std::string text = without_reasoning(whole_text(content));
  const TaggedText split = split_at_tags(text, call_tag);
  chat.add_text(Event::Kind::assistant_text, chat.text_node(split.outside, content.line()));
  for (const std::string_view call : split.inside) add_spelt_calls(call, content.line(), chat);
}

void add_spelt_results(const json::Node& content, MessageReader& chat) {
  const std::string text = whole_text(content);
  const TaggedText split = split_at_tags(text, response_tag);
  for (const std::string_view result : split.inside)
    chat.add_result({}, value_spelt(result, content.line(), chat), false);
  // Parts that are not text are searched too.
  if (!split.inside.empty() && !content.is_string())
    chat.conversation.add({.content = content, .line = content.line()});
  if (!split.inside.empty())
    return chat.add_text(Event::Kind::user_text, chat.text_node(split.outside, content.line()));

  // Without tags, the results of several calls come as a list.
  const std::size_t calls = chat.open_calls();
  const auto list =
      (calls > 1 && content.is_string() ? value_spelt(text, content.line(), chat) : content)
          .items();
  for (const json::Node& result : calls > 1 && list.size() == calls ? list : std::vector{content})
    chat.add_result({}, result, false);
}

/// A message that is only a call, or a list of them.
void add_call_message(const json::Node& content, MessageReader& chat) {
  if (!content) return;
  if (contains(content.text(), call_tag)) return add_model_text(content, chat);
  add_spelt_calls(
      content.is_string() ? without_reasoning(content.text()) : simdjson::minify(*content.value()),
      content.line(), chat);
}

/// A template without a role for tools has the user give their results, with tags or without.
bool answers_a_call(std::string_view role, const json::Node& content, const MessageReader& chat) {
  const bool is_due = chat.open_calls() > 0 && !chat.last_call_has_id();
  return (is_due && is_one_of(role, {"human", "user"})) ||
         (chat.has_assistant() && contains(whole_text(content), response_tag));
}

void add_input_message(std::string_view role, const json::Node& message, const json::Node& content,
                       MessageReader& chat) {
  const bool is_result = is_one_of(
      role, {"tool", "function", "observation", "function_response", "tool_response", "ipython"});
  if (is_result && chat.last_call_has_id()) {
    chat.add_result(message.any_of({"tool_call_id", "name"}), content, false);
  } else if (is_result || answers_a_call(role, content, chat)) {
    add_spelt_results(content, chat);
  } else if (!chat.is_instruction(role)) {
    chat.add_text(Event::Kind::user_text, content);
  }
}

bool add_tagged_message(const json::Node& message, MessageReader& chat) {
  const std::string role = lowercase(message.any_of({"from", "role"}).text());
  const json::Node content = message.any_of({"value", "content"});
  if (role.empty() || (!message["from"] && has_own_calls(message))) return chat.add(message);

  // Some data sets give each of several calls a message of its own.
  const bool is_call = is_one_of(role, {"function_call", "tool_call"});
  if (!is_call || chat.open_calls() == 0) chat.conversation.next_turn();
  if (is_call) {
    add_call_message(content, chat);
  } else if (is_one_of(role, {"gpt", "assistant", "chatgpt", "model", "bot"})) {
    add_model_text(content, chat);
    chat.add_completion_calls(message);
  } else {
    add_input_message(role, message, content, chat);
  }
  chat.add_unread(message, "a message",
                  {"from", "role", message["value"] ? "value" : "content", "name", "tool_calls",
                   "function_call", "tool_call_id", "reasoning", "reasoning_content"});
  return true;
}

bool is_sharegpt_message(const json::Node& value) {
  return value["from"].is_string() && value["value"];
}

/// The batch runner of Hermes has these.
void label_sharegpt(const json::Node& record, Conversation& conversation) {
  if (conversation.id.is_null()) conversation.id = record.label("prompt_index");
  if (conversation.agent.is_null()) conversation.agent = record["metadata"].label("model");
}

const ChatShape sharegpt_chat{.list_keys = {"conversations", "conversation", "messages"},
                              .message_keys = {"from", "role"},
                              .prompt_keys = {"tools", "functions", "system", "model_parameters"},
                              .is_message =
                                  [](const json::Node& value) {
                                    return is_sharegpt_message(value) || looks_like_message(value);
                                  },
                              .add = add_tagged_message,
                              .answers_in = choices_in,
                              .label = label_sharegpt};

bool has_sharegpt_marks(const json::Node& message) {
  const std::string_view role = message["role"].text();
  if (role.empty()) return is_sharegpt_message(message);
  return is_one_of(role, {"function_call", "observation"}) ||
         (is_one_of(role, {"system", "assistant"}) &&
          contains(whole_text(message["content"]), call_tag));
}

Likeness recognise_sharegpt(const json::Node& record) {
  if (looks_like_message(first_item(record.any_of({"conversations", "conversation"}))))
    return Likeness::sure;
  const std::vector<json::Node> messages = messages_of(record, sharegpt_chat);
  const bool is_ours =
      std::ranges::any_of(messages, has_sharegpt_marks) &&
      (is_sharegpt_message(messages.front()) || std::ranges::none_of(messages, has_own_calls));
  return is_ours ? Likeness::sure : Likeness::none;
}

}  // namespace

const LogFormat sharegpt_format = with_chats<sharegpt_chat>(
    {.name = "sharegpt", .title = "ShareGPT log", .recognise = recognise_sharegpt});

}  // namespace beamcheck
