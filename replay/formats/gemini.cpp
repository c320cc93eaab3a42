// The contents of Google's Gemini API, in its own spelling or its Python SDK's.

#include <set>

#include "replay/formats/chat_file.hpp"
#include "replay/formats/gemini_cli.hpp"

namespace beamcheck {
namespace {

json::Node function_call_in(const json::Node& part) {
  return part.any_of({"functionCall", "function_call"});
}

json::Node function_response_in(const json::Node& part) {
  return part.any_of({"functionResponse", "function_response"});
}

/// A candidate holds a content, and so does an event of Google's ADK.
json::Node content_of(const json::Node& item) {
  return item["content"]["parts"] ? item.locate("content") : item;
}

/// Either a call or its response may lack an id. A response then answers the first call of its
/// name that is still waiting in the model's last content, or else the last call of its name.
std::string_view id_answered_by(const json::Node& response, const Conversation& conversation) {
  constexpr std::size_t most_events = 256;
  const std::string_view id = response["id"].text();
  const std::string_view name = response["name"].text();
  const std::span events(conversation.events());
  const std::span recent = events.last(std::min(events.size(), most_events));
  std::set<std::string_view> answered;
  const Event* chosen = nullptr;
  for (auto event = recent.rbegin(); event != recent.rend(); ++event) {
    if (event->kind == Event::Kind::result) answered.insert(event->id);
    if (event->kind != Event::Kind::call) continue;
    if (event->id == id) return id;
    if (event->name != name || (!id.empty() && event->id != name)) continue;
    if (chosen != nullptr && event->turn != chosen->turn) break;
    if (chosen == nullptr || !answered.contains(event->id)) chosen = &*event;
  }
  // Of a content that is too long to see whole, the first call is not known.
  if (chosen != nullptr && recent.size() == most_events && chosen->turn == recent.front().turn)
    return name;
  return chosen != nullptr ? chosen->id : !id.empty() ? id : name;
}

void add_gemini_part(const json::Node& part, bool is_model, MessageReader& chat) {
  Conversation& conversation = chat.conversation;
  if (const json::Node call = function_call_in(part)) {
    chat.end_text();
    chat.add_call(call.any_of({"id", "name"}), call["name"].text(), call["args"]);
  } else if (const json::Node response = function_response_in(part)) {
    const json::Node value = response["response"];
    conversation.add({Event::Kind::result,
                      value,
                      part.line(),
                      id_answered_by(response, conversation),
                      {},
                      value["error"] && !value["output"]});
    chat.add_unread(response, "a result", {"id", "name", "response"});
  } else if (!is_model) {
    chat.add_text(Event::Kind::user_text, part);
  } else if (!part["text"] && !part.is_string()) {
    chat.add_text(Event::Kind::unread, part);
  }
}

bool add_gemini_content(const json::Node& item, MessageReader& chat) {
  const json::Node content = content_of(item);
  const json::Node parts = content.locate("parts");
  const std::string_view role = content["role"].text();
  const bool is_model = is_one_of(role, {"model", "gemini", "assistant"});
  if (!is_model || !parts) chat.end_text();
  if (!parts) return chat.add(item);
  if (chat.is_instruction(role)) return true;
  chat.conversation.set_model(item.any_of({"modelVersion", "model_version"}).text());
  chat.conversation.next_turn();
  // A streamed text is several contents, of which the last gives a reason for its end.
  if (is_model && !whole_text(parts).empty()) chat.add_text_piece(parts);
  if (item.any_of({"finishReason", "finish_reason", "author"})) chat.end_text();
  for (const json::Node& part : as_list(parts)) add_gemini_part(part, is_model, chat);
  chat.add_unread(content, "a message", {"role", "parts"});
  if (!item["parts"]) chat.add_unread(item, "a message", {"content"});
  return true;
}

/// Its parts, unlike those of other APIs, have no `type`.
bool is_gemini_content(const json::Node& item) {
  const json::Node content = content_of(item);
  return std::ranges::any_of(content["parts"].items(), [&](const json::Node& part) {
    const bool is_text = content["role"] && (part["text"] || part.is_string());
    return !part["type"] && (is_text || function_call_in(part) || function_response_in(part));
  });
}

std::vector<json::Node> candidates_in(const json::Node& response) {
  std::vector<json::Node> candidates = response.locate("candidates").items();
  std::erase_if(candidates, [](const json::Node& one) { return !one["content"]["parts"]; });
  return candidates;
}

const ChatShape gemini_chat{
    .list_keys = {"contents", "history", "messages", "events", "automaticFunctionCallingHistory",
                  "automatic_function_calling_history"},
    .message_keys = {"role", "parts"},
    .prompt_keys = {"tools", "config", "systemInstruction", "system_instruction"},
    .optional_lists = {"automaticFunctionCallingHistory", "automatic_function_calling_history"},
    .is_message = is_gemini_content,
    .add = add_gemini_content,
    .answers_in = candidates_in};

constexpr LogFormat gemini_api = with_chats<gemini_chat>({});

Likeness recognise_gemini(const json::Node& record) {
  const bool is_ours = is_gemini_cli_record(record) || !candidates_in(record).empty() ||
                       std::ranges::any_of(messages_of(record, gemini_chat), is_gemini_content);
  return is_ours ? Likeness::sure : Likeness::none;
}

bool is_of_cli(const ReadContext& context) {
  return std::ranges::any_of(context.part.records, [&](const json::Record& record) {
    const std::string_view key =
        json::first_key_among(record.text,
                              {"contents", "parts", "sessionId", "type", "$set", "messages"})
            .key;
    if (is_one_of(key, {"", "contents", "parts"})) return false;
    const auto root = context.parser.parse(record);
    try {
      return root && is_gemini_cli_record(json::Node(*root, 0));
    } catch (const ReadError&) {
      return false;
    }
  });
}

}  // namespace

const LogFormat gemini_format{.name = "gemini",
                              .title = "Gemini log",
                              .recognise = recognise_gemini,
                              .place = gemini_api.place,
                              .read =
                                  [](const ReadContext& context) {
                                    is_of_cli(context) ? read_gemini_cli(context)
                                                       : gemini_api.read(context);
                                  },
                              .regroup = gemini_api.regroup};

}  // namespace beamcheck
