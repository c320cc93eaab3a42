#include "replay/formats/chat_builder.hpp"

#include <fmt/format.h>

#include "replay/formats/list_pages.hpp"
#include "replay/reconstruct/find_replies.hpp"
#include "replay/text/values.hpp"

namespace beamcheck {
namespace {

/// OpenAI's own limit. Each choice is judged with the whole history before it.
constexpr std::size_t most_choices = 128;

/// A streamed body may have been logged as the text of its events.
std::vector<json::Node> events_in(const json::Node& body, json::Store& store) {
  std::vector<json::Node> events;
  for (const json::Record& record : split_events(body.text())) {
    const auto event = store.parse(std::string_view(record.text));
    if (!event) throw ReadError("an event of a streamed response is not JSON");
    events.emplace_back(*event, body.line());
  }
  return events;
}

/// A body may have been logged as a string.
json::Node opened_body(const json::Node& body, json::Store* store) {
  const auto decoded = store && body.is_string() ? store->decode(*body.value()) : std::nullopt;
  return decoded ? json::Node(*decoded, body.line()) : body;
}

ChatList find_list(const json::Node& object, const ChatShape& shape, json::Store* store,
                   int depth) {
  for (const std::string_view key : shape.list_keys) {
    // A tool's call has an `input` too. That of a request may be one text.
    const json::Node list = object[key];
    if (is_one_of(key, shape.optional_lists) && !first_item(list)) continue;
    const bool is_request = depth > 0 || (object["model"] && object["response"]);
    const bool is_text = key == "input" && list.is_string() && is_request;
    if (!list.is_array() && !is_text) continue;
    if (key != "input" || !object["type"] || first_item(list)["role"]) return {object, key};
  }
  if (depth == most_wrappers || shape.is_message(object)) return {};
  for (const std::string_view key : request_keys) {
    if (!object[key]) continue;
    ChatList list = find_list(opened_body(object.locate(key), store), shape, store, depth + 1);
    if (list.key.empty()) continue;
    list.wrappers.insert(list.wrappers.begin(), key);
    return list;
  }
  return {};
}

std::vector<json::Node> answers_of(const json::Node& response, const ChatShape& shape) {
  return shape.answers_in ? shape.answers_in(response) : std::vector<json::Node>();
}

bool is_item(const json::Node& value, const ChatShape& shape) {
  return value.is_object() && (shape.is_message(value) || is_stream_event(value));
}

/// Whether a value holds more of the chat, at the end of any wrappers.
bool leads_to_messages(const json::Node& value, const ChatShape& shape, json::Store& store,
                       int depth) {
  if (is_item(value, shape) || is_item(first_item(value), shape) || starts_as_events(value.text()))
    return true;
  if (value.is_array()) return !answers_of(first_item(value), shape).empty();
  if (!value.is_object() || depth > most_wrappers) return false;
  return !answers_of(value, shape).empty() ||
         std::ranges::any_of(response_keys, [&](std::string_view key) {
           return leads_to_messages(opened_body(value[key], &store), shape, store, depth + 1);
         });
}

/// Whether an answer is the list's last message again, perhaps with other keys.
bool repeats_message(const json::Node& answer, const json::Node& last) {
  if (answer["content"]["parts"]) return json::digest(answer["content"]) == json::digest(last);
  if (answer["role"].text() != last["role"].text()) return false;
  const std::string text = whole_text(answer["content"]);
  const bool is_plain =
      !text.empty() && answer["content"].is_string() && !first_item(answer["tool_calls"]);
  return is_plain ? text == whole_text(last["content"])
                  : json::digest(answer) == json::digest(last);
}

/// The id of the conversation that a request to OpenAI Responses adds to.
std::string_view conversation_of(const ChatList& request) {
  const json::Node named = request.key == "input" ? request.holder["conversation"] : json::Node();
  return (named.is_object() ? named["id"] : named).text();
}

template <class Work>
void marking_errors(Conversation& conversation, std::size_t line, Work work) {
  try {
    work();
  } catch (const ReadError& error) {
    conversation.mark_unreadable(fmt::format("line {}: {}", line, error.what()));
  }
}

}  // namespace

ChatList find_chat_list(const json::Node& record, const ChatShape& shape, json::Store* store) {
  return find_list(record, shape, store, 0);
}

std::string_view history_named_by(const ChatList& request) {
  const std::string_view conversation = conversation_of(request);
  return conversation.empty() ? request.holder["previous_response_id"].text() : conversation;
}

const Event* last_unique_call_in(std::span<const Event> events) {
  constexpr std::size_t shortest_random_id = 20;
  const auto call = std::find_if(events.rbegin(), events.rend(), [](const Event& event) {
    return event.kind == Event::Kind::call;
  });
  const bool is_unique =
      call != events.rend() && call->id.size() >= shortest_random_id && call->id != call->name;
  return is_unique ? &*call : nullptr;
}

bool holds_whole_chat(const json::Node& record, const ChatShape& shape, json::Store& store) {
  const bool is_batch_row = record["custom_id"] && !shape.is_message(record);
  return record.is_array() || is_batch_row || !find_chat_list(record, shape, &store).key.empty();
}

void ChatBuilder::add_whole(const json::Node& record) {
  RecordState beside{find_chat_list(record, shape_, &chat_.store()), {}};
  const auto& [holder, key, wrappers] = beside.list;
  label(record, holder);
  conversation_id_ = conversation_of(beside.list);
  const json::Node list = key.empty() ? record : holder.locate(key);
  if (list.is_string()) chat_.add_text(Event::Kind::user_text, list);
  beside.messages = list.items();
  for (const json::Node& message : beside.messages) add_item(message);
  end_stream_and_pages();
  chat_.end_text();
  listed_events_ = conversation().events().size();

  json::Node object = record;
  int depth = 0;
  for (const std::string_view wrapper : wrappers) {
    add_members(object, wrapper, beside, depth++);
    object = depth == std::ssize(wrappers) ? holder : opened_body(object[wrapper], &chat_.store());
  }
  add_members(object, key, beside, depth);
  end_stream_and_pages();
}

bool ChatBuilder::go_on_with(ChatBuilder& later) {
  end_open_messages();
  later.end_open_messages();
  const Conversation& request = later.conversation();
  const std::span events(request.events());
  const Event* const shared = last_unique_call_in(events.first(later.listed_events_));
  if (shared == nullptr || !ends_on_call(shared->id)) return false;
  shared_call_ = shared->id;

  const auto known = static_cast<std::size_t>(shared - events.data()) + 1;
  add_if_rewritten(events.first(known));
  for (std::size_t i = known; i < events.size(); ++i) {
    if (events[i].turn != events[i - 1].turn) conversation().next_turn();
    conversation().set_model(events[i].model);
    conversation().add(events[i]);
  }
  conversation().id = request.id;
  conversation().mark_unreadable(request.problem());
  choices_ = later.choices_;
  return true;
}

// A request that is sent again lacks the last answer.
bool ChatBuilder::ends_on_call(std::string_view id) const {
  const auto is_last_in = [&](std::span<const Event> some) {
    const Event* const call = last_unique_call_in(some);
    return call != nullptr && call->id == id;
  };
  const std::span events(chat_.conversation.events());
  return id == shared_call_ || is_last_in(events) || is_last_in(events.first(listed_events_));
}

// A later copy of a result is a claim too.
void ChatBuilder::add_if_rewritten(std::span<const Event> history) {
  const std::vector<Event>& events = conversation().events();
  for (; digested_events_ < events.size(); ++digested_events_)
    contents_.insert(json::digest(events[digested_events_].content));
  for (const Event& event : history) {
    if (event.kind == Event::Kind::call || event.kind == Event::Kind::assistant_text) continue;
    if (!contents_.contains(json::digest(event.content))) chat_.add_copy(event.content);
    chat_.add_copy(event.echo);
  }
}

void ChatBuilder::label(const json::Node& record, const json::Node& request) {
  Conversation& chat = conversation();
  chat.record = record;
  for (const std::string_view key : {"id", "custom_id", "run"}) {
    if (record[key]) chat.id = record.label(key);
  }
  for (const std::string_view key : {"model", "agent"}) {
    for (const json::Node& object : {request, record}) {
      if (object[key]) chat.agent = object.label(key);
    }
  }
  if (shape_.label) shape_.label(record, chat);
}

// Other keys may go on with the chat, or may only repeat a part of it.
void ChatBuilder::add_members(const json::Node& object, std::string_view read_key,
                              RecordState& beside, int depth) {
  std::vector<json::Node> answers = answers_of(object, shape_);
  const bool is_response = !answers.empty();
  if (is_response) {
    conversation().set_model(object.any_of({"model", "modelVersion", "model_version"}).text());
    const bool is_new =
        beside.messages.empty() || !repeats_message(answers.front(), beside.messages.back());
    if (is_new && beside.added.insert(json::digest(answers.front())).second)
      add_answers(std::move(answers));
  }
  object.for_each_member([&](std::string_view key, const json::Node& member) {
    const bool was_read = key == read_key ||
                          (is_response && is_one_of(key, {"choices", "candidates", "output"})) ||
                          is_one_of(key, {"id", "run", "agent", "model", "game"});
    if (!was_read && !is_one_of(key, shape_.prompt_keys))
      add_member(object, key, member, beside, depth);
  });
}

void ChatBuilder::add_member(const json::Node& object, std::string_view key,
                             const json::Node& member, RecordState& beside, int depth) {
  json::Store& store = chat_.store();
  const bool is_response = is_one_of(key, response_keys);
  const json::Node value = opened_body(member, is_response ? &store : nullptr);
  // An agent answers messages with messages. Under another key, such a list may be a grader's.
  const bool has_list = is_response && beside.list.key == "messages" &&
                        is_item(first_item(value["messages"]), shape_);
  if (!has_list && !leads_to_messages(value, shape_, store, is_response ? depth : most_wrappers)) {
    if (is_one_of(key, {"response", "completion"}) && member.is_string())
      add_plain_answer(member, beside);
    return conversation().add({.content = value,
                               .line = value.line(),
                               .name = key,
                               .beside = depth == 0 ? "the messages" : "a request or a response"});
  }
  // Finding a member's own line takes a pass over the record.
  constexpr int most_located = 8;
  const json::Node located =
      member.is_string() || ++beside.located > most_located ? value : object.locate(key);
  // What follows a request is new, however like an earlier message it is.
  const bool follows_request =
      is_response && (key != "output" || beside.list.key == "input" || depth > 0);
  if (value.is_string()) return add_more(events_in(value, store), follows_request, beside);
  if (value.is_array()) return add_more(located.items(), follows_request, beside);
  if (!is_item(value, shape_) || !answers_of(value, shape_).empty())
    return add_members(located, {}, beside, depth + 1);
  add_more({&located, 1}, follows_request, beside);
}

// A text beside a list that waits for the model is its answer, unless that is in the list already.
void ChatBuilder::add_plain_answer(const json::Node& text, const RecordState& beside) {
  const auto is_of_model = [](const json::Node& message) {
    return message["role"].text() == "assistant";
  };
  const auto& messages = beside.messages;
  const auto said = std::find_if(messages.rbegin(), messages.rend(), is_of_model);
  if (said == messages.rbegin() ||
      (said != messages.rend() && whole_text((*said)["content"]) == text.text()))
    return;
  if (!find_replies(text, {}, chat_.store(), false).replies.empty()) return;
  chat_.add_text(Event::Kind::assistant_text, text);
}

void ChatBuilder::add_more(std::span<const json::Node> items, bool follows_request,
                           RecordState& beside) {
  // A response may be logged together with the history before it, or after it.
  const auto is_listed = [&](const json::Node& item) {
    if (beside.listed.empty()) {
      for (const json::Node& message : beside.messages) beside.listed.insert(json::digest(message));
    }
    return beside.listed.contains(json::digest(item));
  };
  if (items.size() > 1 && beside.list.key != "input" && is_listed(items.front()))
    follows_request = false;

  std::vector<std::uint64_t> added;
  for (const json::Node& item : items) {
    const json::Node message =
        item["message"]["role"] && !is_stream_event(item) ? item["message"] : item;
    const bool is_repeat = follows_request ? items.size() == 1 && !beside.messages.empty() &&
                                                 repeats_message(message, beside.messages.back())
                                           : is_listed(message);
    if (is_repeat || beside.added.contains(json::digest(message))) continue;
    added.push_back(json::digest(message));
    add_item(item);
  }
  beside.added.insert(added.begin(), added.end());
}

void ChatBuilder::add_item(const json::Node& item) {
  marking_errors(conversation(), item.line(), [&] {
    if (!item["role"]) return add_other_item(item);
    end_stream_and_pages();
    if (!streamed_ || !repeats_message(item, std::exchange(streamed_, {}))) add_message(item);
  });
}

void ChatBuilder::add_other_item(const json::Node& item) {
  if (is_stream_event(item)) return add_event(item);
  if (is_list_page(item)) return add_page(item);
  // A logger's own row may come in the middle of a stream.
  if (!item.is_object() || !leads_to_messages(item, shape_, chat_.store(), 0))
    return add_message(item);
  end_stream_and_pages();
  if (item["object"].text() == "response") response_id_ = item["id"].text();
  if (shape_.is_message(item) && answers_of(item, shape_).empty()) return add_message(item);
  RecordState beside;
  add_members(item, {}, beside, 1);
}

void ChatBuilder::add_answers(std::vector<json::Node> answers) {
  if (answers.size() == 1) return add_message(answers.front());
  if (answers.size() > most_choices)
    throw ReadError(fmt::format("a response has more than {} choices", most_choices));
  choose_answer({});
  choices_ = std::move(answers);
}

void ChatBuilder::add_message(const json::Node& message) {
  choose_answer(message);
  streamed_ = {};
  if (!shape_.add(message, chat_))
    conversation().add({Event::Kind::stray_row, message, message.line()});
}

// The chat went on with one of the choices: that whose call is answered, or else the first.
void ChatBuilder::choose_answer(const json::Node& next) {
  if (choices_.empty()) return;
  const std::vector<json::Node> choices = std::exchange(choices_, {});
  const auto answered = std::ranges::find_if(choices, [&](const json::Node& choice) {
    return std::ranges::any_of(choice["tool_calls"].items(), [&](const json::Node& call) {
      return call["id"] && call["id"].text() == next["tool_call_id"].text();
    });
  });
  conversation().notes.add("where the chat goes on after several choices, only one was read");
  add_message(answered == choices.end() ? choices.front() : *answered);
}

void ChatBuilder::add_event(const json::Node& event) {
  stream_.add(event);
  add_streamed();
  const json::Node response = event.any_of({"response", "message", "chunk"});
  conversation().set_model((response ? response : event)["model"].text());
  if (event["response"]["id"]) response_id_ = response["id"].text();
  chat_.add_unread(event, "a stream's event",
                   {"type",
                    "id",
                    "object",
                    "model",
                    "created",
                    "index",
                    "choices",
                    "delta",
                    "message",
                    "content_block",
                    "response",
                    "item",
                    "item_id",
                    "output_index",
                    "content_index",
                    "sequence_number",
                    "part",
                    "text",
                    "arguments",
                    "usage",
                    "system_fingerprint",
                    "chunk",
                    "snapshot",
                    "content",
                    "partial_json",
                    "thinking",
                    "parsed",
                    "parsed_arguments",
                    "arguments_delta",
                    "contentBlockDelta"});
  // An SDK repeats the results of the tools that the API ran.
  for (const json::Node& block : event["message"]["content"].items()) {
    if (block["type"].text().ends_with("tool_result") && event["type"].text() == "message_stop")
      conversation().add({.content = block, .line = block.line()});
  }
}

void ChatBuilder::add_streamed() {
  for (auto& answers : stream_.take()) {
    const json::Node first = answers.front();
    add_answers(std::move(answers));
    streamed_ = first;
  }
}

void ChatBuilder::add_page(const json::Node& page) {
  std::ranges::copy(page.locate("data").items(), std::back_inserter(page_items_));
  chat_.add_unread(page, "a list", {"object", "data"});
}

void ChatBuilder::end_stream_and_pages() {
  stream_.end_message();
  add_streamed();
  std::vector<json::Node> items = std::exchange(page_items_, {});
  put_oldest_first(items);
  for (const json::Node& item : items) add_item(item);
}

void ChatBuilder::end_open_messages() {
  marking_errors(conversation(), conversation().line, [&] { end_stream_and_pages(); });
  chat_.end_text();
}

std::vector<Conversation> ChatBuilder::finish() {
  end_open_messages();
  std::vector<Conversation> conversations;
  for (const json::Node& choice : choices_) {
    MessageReader fork = chat_;
    marking_errors(fork.conversation, choice.line(), [&] { shape_.add(choice, fork); });
    fork.end_text();
    conversations.push_back(std::move(fork.conversation));
  }
  if (choices_.empty()) conversations.push_back(std::move(conversation()));
  return conversations;
}

}  // namespace beamcheck
