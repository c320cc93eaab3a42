#include "replay/formats/gemini_cli.hpp"

#include <absl/hash/hash.h>

#include <set>

#include "replay/formats/session_log.hpp"

namespace beamcheck {
namespace {

/// The CLI writes a message again whenever it changes, and may later rewind it or blank its
/// results. None of that undoes a call, so the first version counts and the others are copies.
class GeminiRows {
 public:
  bool operator()(const json::Node& row, MessageReader& chat) {
    Conversation& conversation = chat.conversation;
    if (conversation.id.is_null())
      conversation.id = row.label(row["sessionId"] ? "sessionId" : "session_id");
    if (row["delta"].is_true() && row["role"].text() == "assistant") {
      chat.add_text_piece(row["content"]);
      return true;
    }
    chat.end_text();
    if (row["messages"]) conversation.record = row;
    add_row(row, chat);
    return true;
  }

 private:
  void add_row(const json::Node& row, MessageReader& chat) {
    const std::string_view type = row["type"].text();
    chat.conversation.set_model(row["model"].text());
    chat.conversation.next_turn();
    if (type == "tool_use") {
      chat.add_call(row["tool_id"], row["tool_name"].text(), row["parameters"]);
    } else if (type == "tool_result") {
      chat.add_result(row["tool_id"], row.any_of({"output", "error"}),
                      row["status"].text() == "error", row["output"] ? row["error"] : json::Node());
    } else if (row.any_of({"content", "parts", "toolCalls"})) {
      add_message(row, chat);
    } else {
      add_container(row, chat);
    }
  }

  void add_container(const json::Node& row, MessageReader& chat) {
    for (const std::string_view key : {"$set", "$patch"}) {
      if (row[key].is_object()) add_row(row.locate(key), chat);
    }
    for (const std::string_view key : {"messages", "updates"}) {
      for (const json::Node& message : row.locate(key).items()) add_row(message, chat);
    }
    if (!row.is_object()) chat.add_text(Event::Kind::unread, row);
    chat.add_unread(row, "the messages", {"$set", "$patch", "messages", "updates", "summary"});
  }

  void add_message(const json::Node& message, MessageReader& chat) {
    const std::string_view speaker = message.any_of({"role", "type"}).text();
    const json::Node content = message.locate(message["content"] ? "content" : "parts");
    const bool is_model = is_one_of(speaker, {"gemini", "model", "assistant"});
    const json::Node id = message["id"];
    const bool is_new =
        !whole_text(content).empty() && (!id || with_text_.insert(json::digest(id)).second);
    if (is_new && is_model) chat.add_text(Event::Kind::assistant_text, content);
    for (const json::Node& part : as_list(content)) {
      if (const json::Node call = part["functionCall"]) {
        add_call(call, chat);
      } else if (const json::Node response = part["functionResponse"]) {
        add_result(response, response["response"], chat);
      } else if (!is_model && part) {
        chat.add_text(is_new && speaker == "user" ? Event::Kind::user_text : Event::Kind::unread,
                      part);
      }
    }
    for (const json::Node& call : message.locate("toolCalls").items()) {
      if (call["name"]) add_call(call, chat);
      add_result(call, call.locate("result"), chat);
    }
    chat.add_unread(message, "a message",
                    {"id", "timestamp", "type", "role", "model", "content", "displayContent",
                     "parts", "thoughts", "tokens", "toolCalls", "summary"});
  }

  void add_call(const json::Node& call, MessageReader& chat) {
    const json::Node id = call["id"];
    const std::size_t key =
        absl::HashOf(json::digest(id), json::digest(call["name"]), json::digest(call["args"]));
    if (id && !calls_.insert(key).second) return;
    answered_.erase(json::digest(id));
    chat.add_call(id, call["name"].text(), call["args"]);
  }

  void add_result(const json::Node& call, const json::Node& result, MessageReader& chat) {
    const bool failed = is_one_of(call["status"].text(), {"error", "cancelled"});
    const json::Node shown = call["resultDisplay"];
    if (!result && !failed && call["status"].text() != "success") return;
    const json::Node id = call["id"];
    if (!id || answered_.insert(json::digest(id)).second)
      return chat.add_result(id, result, failed, shown);
    chat.add_copy(result);
    chat.add_copy(shown);
  }

  std::set<std::uint64_t> with_text_;  ///< Messages, by id.
  std::set<std::size_t> calls_;
  std::set<std::uint64_t> answered_;  ///< Calls, by id.
};

}  // namespace

bool is_gemini_cli_record(const json::Node& record) {
  const std::string_view type = record["type"].text();
  const auto is_model = [](const json::Node& one) { return one["type"].text() == "gemini"; };
  const bool is_session = (record["sessionId"] && record["projectHash"]) || is_model(record) ||
                          record["$set"].any_of({"lastUpdated", "messages"}) ||
                          std::ranges::any_of(record["messages"].items(), is_model);
  const bool is_stream = (type == "init" && record["session_id"] && record["model"]) ||
                         (type == "tool_use" && record["tool_id"] && record["tool_name"]);
  return is_session || is_stream;
}

void read_gemini_cli(const ReadContext& context) { read_session(context, GeminiRows()); }

}  // namespace beamcheck
