#include "replay/formats/streams.hpp"

#include "replay/formats/messages.hpp"
#include "replay/text/values.hpp"

namespace beamcheck {
namespace {

constexpr const char* block_never_started = "a stream goes on with a block that never started";

bool is_chunk(const json::Node& value) {
  return value["object"].text() == "chat.completion.chunk" || first_item(value["choices"])["delta"];
}

bool is_block_event(std::string_view type) {
  return type.starts_with("content_block_") ||
         is_one_of(type, {"message_start", "message_delta", "message_stop", "ping"});
}

bool is_converse_event(const json::Node& value) {
  return static_cast<bool>(value.any_of({"contentBlockDelta", "contentBlockStart",
                                         "contentBlockStop", "messageStart", "messageStop"}));
}

/// The SDKs' helpers add events of their own, which say again what the API's have said.
bool is_helper_event(const json::Node& value) {
  const std::string_view type = value["type"].text();
  const bool has_snapshot =
      is_one_of(type, {"text", "input_json", "thinking", "citation"}) && value["snapshot"];
  return has_snapshot || type.starts_with("tool_calls.function.") ||
         is_one_of(type,
                   {"signature", "content.delta", "content.done", "refusal.delta", "refusal.done"});
}

std::int64_t index_of(const json::Node& piece) {
  const auto index = piece["index"].value();
  return index ? as_integer(*index).value_or(0) : 0;
}

/// A response repeats the items that were streamed, though not always to the letter.
std::uint64_t item_identity(const json::Node& item) {
  const json::Node id = item.any_of({"call_id", "id"});
  return id ? json::digest(id) + 3 * json::digest(item["output"]) : json::digest(item);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
}

bool is_event_heading(std::string_view line) {
  return line.find_first_not_of(" \t") == std::string_view::npos || line.starts_with(':') ||
         line.starts_with("event:") || line.starts_with("id:") || line.starts_with("retry:");
}

}  // namespace

bool is_stream_event(const json::Node& value) {
  if (value["role"]) return false;
  const std::string_view type = value["type"].text();
  return type.starts_with("response.") || is_block_event(type) || is_chunk(value) ||
         (type == "chunk" && is_chunk(value["chunk"])) || is_helper_event(value) ||
         (type.empty() && is_converse_event(value));
}

bool starts_as_events(std::string_view text) {
  std::string_view line;
  while (!text.empty() && is_event_heading(line)) line = take_line(text);
  return line.starts_with("data:") &&
         (contains(line, "\"choices\"") || contains(line, "\"message_start\"") ||
          contains(line, "\"response.") || contains(line, "\"candidates\""));
}

std::vector<json::Record> split_events(std::string_view text) {
  constexpr std::string_view field = "data:";
  std::vector<json::Record> records;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const std::size_t start =
        line.starts_with(field) ? line.find_first_not_of(' ', field.size()) : 0;
    if (is_event_heading(line) || start == std::string_view::npos) continue;
    if (line.substr(start).starts_with("[DONE]")) continue;
    json::Record& record = records.emplace_back();
    record.text = line.substr(start);
    record.start = {number, start + 1};
  }
  return records;
}

void StreamReader::add(const json::Node& event) {
  const std::string_view type = event["type"].text();
  if (type.starts_with("response.")) return add_response_event(type, event);
  if (is_block_event(type)) return add_block_event(type, event);
  if (is_converse_event(event)) return add_converse_event(event);
  add_chunk(type == "chunk" ? event["chunk"] : event);
}

void StreamReader::add_chunk(const json::Node& chunk) {
  for (const json::Node& piece : chunk["choices"].items()) {
    const json::Node delta = piece["delta"];
    const bool says_more = !delta["content"].text().empty() || first_item(delta["tool_calls"]) ||
                           delta["function_call"];
    const auto open = choices_.find(index_of(piece));
    // Some servers give each chunk a new id, and some give each the role.
    const bool is_another = delta["role"] && chunk["id"].text() != first_event_["id"].text();
    if (is_another || (open != choices_.end() && open->second.is_finished && says_more))
      end_message();
    if (!first_event_) first_event_ = chunk;

    Choice& choice = choices_[index_of(piece)];
    choice.text += delta["content"].text();
    for (const json::Node& call : delta["tool_calls"].items())
      choice.add_call(call, call.any_of({"function", "custom"}));
    if (const json::Node call = delta["function_call"]) choice.add_call({}, call);
    choice.is_finished = choice.is_finished || !piece["finish_reason"].text().empty();
  }
}

void StreamReader::Choice::add_call(const json::Node& delta, const json::Node& function) {
  const std::string_view id = delta["id"].text();
  const std::string_view name = function["name"].text();
  const auto [at, is_new] = call_at.try_emplace(index_of(delta), calls.size());
  // Some servers give every call the same index.
  if (is_new || (!id.empty() && !name.empty() && id != calls[at->second].id)) {
    at->second = calls.size();
    calls.push_back({std::string(id), {}, {}});
  }
  Call& call = calls[at->second];
  if (call.name != name) call.name += name;
  call.arguments += function.any_of({"arguments", "input"}).text();
}

json::Document StreamReader::Choice::message() const {
  json::Document message{{"content", text}};
  for (const Call& call : calls) {
    message["tool_calls"].push_back({{"id", call.id.empty() ? call.name : call.id},
                                     {"name", call.name},
                                     {"arguments", call.arguments}});
  }
  return message;
}

void StreamReader::add_converse_event(const json::Node& event) {
  if (event.any_of({"messageStart", "messageStop"})) return end_message();
  if (!first_event_) first_event_ = event;
  Choice& message = choices_[0];
  if (const json::Node use = event["contentBlockStart"]["start"]["toolUse"])
    message.calls.push_back(
        {std::string(use["toolUseId"].text()), std::string(use["name"].text()), {}});
  const json::Node delta = event["contentBlockDelta"]["delta"];
  message.text += delta["text"].text();
  if (!delta["toolUse"]) return;
  if (message.calls.empty()) throw ReadError(block_never_started);
  message.calls.back().arguments += delta["toolUse"]["input"].text();
}

void StreamReader::add_block_event(std::string_view type, const json::Node& event) {
  // An SDK's last event has the whole message, and may be the only one that was kept.
  if (type == "message_stop" && blocks_.empty() && event["message"])
    whole_.push_back({event["message"]});
  if (type == "message_start" || type == "message_stop") end_message();
  if (is_one_of(type, {"message_stop", "message_delta", "ping"})) return;
  if (!first_event_) first_event_ = event;
  for (const json::Node& block : event["message"]["content"].items())
    blocks_.push_back({block, {}});
  if (type == "content_block_start") {
    blocks_.push_back({event["content_block"], {}});  // First, since a key given twice throws.
    block_at_[index_of(event)] = blocks_.size() - 1;
  } else if (type == "content_block_delta") {
    const auto at = block_at_.find(index_of(event));
    if (at == block_at_.end()) throw ReadError(block_never_started);
    blocks_[at->second].more += event["delta"].any_of({"text", "partial_json"}).text();
  }
}

json::Document StreamReader::Block::whole(json::Store& store) const {
  if (!start.is_object()) return {};
  json::Document block = json::to_document(*start.value());
  if (start["type"].text() == "text") {
    block["text"] = std::string(start["text"].text()) + more;
  } else if (!more.empty()) {
    const auto input = store.parse(std::string_view(more));
    block["input"] = input ? json::to_document(*input) : json::Document(more);
  }
  return block;
}

void StreamReader::add_response_event(std::string_view type, const json::Node& event) {
  if (type == "response.created") {
    end_open_items();
    items_done_.clear();
  }
  if (type == "response.output_item.added") open_item(event["item"]["id"].text(), event["item"]);
  if (is_one_of(type, {"response.function_call_arguments.delta", "response.output_text.delta"}))
    open_item(event["item_id"].text(), event).more += event["delta"].text();
  if (type == "response.output_item.done") {
    drop_open_items();
    items_done_.insert(item_identity(event["item"]));
    whole_.push_back({event["item"]});
  }
  if (!is_one_of(type, {"response.completed", "response.incomplete", "response.failed"})) return;
  for (const json::Node& item : event["response"]["output"].items()) {
    drop_open_items();
    if (!items_done_.extract(item_identity(item))) whole_.push_back({item});
  }
  items_done_.clear();
}

StreamReader::Block& StreamReader::open_item(std::string_view id, const json::Node& start) {
  const auto [at, is_new] = open_item_at_.try_emplace(id, open_items_.size());
  if (is_new) open_items_.push_back({start, {}});
  return open_items_[at->second];
}

void StreamReader::drop_open_items() {
  open_items_.clear();
  open_item_at_.clear();
}

// A log may have kept only the deltas. A call whose arguments were cut short was never run.
void StreamReader::end_open_items() {
  for (const auto& [start, more] : open_items_) {
    const std::string_view type = start["type"].text();
    if (type == "function_call" && store_.parse(std::string_view(more))) {
      json::Document call = json::to_document(*start.value());
      call["arguments"] = more;
      whole_.push_back({keep(std::move(call), start.line())});
    } else if (is_one_of(type, {"message", "response.output_text.delta"}) && !more.empty()) {
      whole_.push_back({keep({{"content", more}}, start.line())});
    }
  }
  drop_open_items();
}

void StreamReader::end_message() {
  if (!open_items_.empty()) end_open_items();
  if (!first_event_) return;
  Answers answers;
  for (const auto& [index, choice] : choices_)
    answers.push_back(keep(choice.message(), first_event_.line()));
  if (!answers.empty()) whole_.push_back(std::move(answers));
  json::Document message;
  for (const Block& block : blocks_) message["content"].push_back(block.whole(store_));
  if (!blocks_.empty()) whole_.push_back({keep(message, first_event_.line())});
  first_event_ = {};
  choices_.clear();
  blocks_.clear();
  block_at_.clear();
}

json::Node StreamReader::keep(json::Document message, std::size_t line) {
  if (!message.contains("type")) message["role"] = "assistant";
  const auto value = store_.parse(json::write(message));
  if (!value) throw ReadError("a streamed message is nested too deeply");
  return {*value, line};
}

}  // namespace beamcheck
