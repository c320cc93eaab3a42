// The logs of Inspect: one JSON document, or an `.eval` archive with a member for each sample.

#include <fmt/format.h>

#include <unordered_map>

#include "replay/formats/log_format.hpp"
#include "replay/formats/messages.hpp"

namespace beamcheck {
namespace {

/// A sample keeps each long text once, and refers to it wherever it stands.
class Attachments {
 public:
  Attachments(const json::Node& sample, json::Store& store) : store_(store) {
    sample["attachments"].for_each_member(
        [&](std::string_view key, const json::Node& text) { texts_.emplace(key, text); });
  }

  json::Node resolve(const json::Node& value) {
    if (!has_reference(value)) return value;
    if (value.is_string()) return {*look_up(value.text()).value(), value.line()};
    json::Document copy = json::to_document(*value.value());
    fill_in(copy);
    return {store_.parse(copy.dump()).value_or(*value.value()), value.line()};
  }

  [[nodiscard]] bool are_same_text(const json::Node& one, const json::Node& other) const {
    return one.is_string() && other.is_string() && text_of(one) == text_of(other);
  }

 private:
  static constexpr std::string_view scheme = "attachment://";

  [[nodiscard]] std::string_view text_of(const json::Node& value) const {
    const std::string_view text = value.text();
    const auto found =
        text.starts_with(scheme) ? texts_.find(text.substr(scheme.size())) : texts_.end();
    return found == texts_.end() ? text : found->second.text();
  }

  static bool is_media(std::string_view key) {
    return is_one_of(key, {"image", "audio", "video", "document"});
  }

  static bool has_reference(const json::Node& value) {
    bool found = value.text().starts_with(scheme);
    value.for_each_member([&](std::string_view key, const json::Node& member) {
      found = found || (!is_media(key) && has_reference(member));
    });
    return found || std::ranges::any_of(value.items(), has_reference);
  }

  void fill_in(json::Document& value) {
    if (value.is_string()) {
      const auto& text = value.get_ref<const std::string&>();
      if (text.starts_with(scheme)) value = look_up(text).text();
    } else if (value.is_structured()) {
      for (const auto& item : value.items()) {
        if (!is_media(item.key())) fill_in(item.value());
      }
    }
  }

  const json::Node& look_up(std::string_view reference) {
    const auto found = texts_.find(reference.substr(scheme.size()));
    if (found == texts_.end())
      throw ReadError(fmt::format("the sample lacks {}", in_quotes(reference)));
    bytes_ += found->second.text().size();
    if (bytes_ > json::max_record_bytes)
      throw ReadError("with its attachments, the sample is larger than 64 MiB");
    return found->second;
  }

  json::Store& store_;
  std::unordered_map<std::string_view, json::Node> texts_;
  std::size_t bytes_ = 0;
};

void find_tool_events(const json::Node& events, std::vector<json::Node>& found) {
  for (const json::Node& event : events.items()) {
    if (event["event"].text() == "tool") found.push_back(event);
    find_tool_events(event["events"], found);
  }
}

class SampleReader {
 public:
  SampleReader(const json::Node& sample, json::Store& store, MessageReader& chat)
      : sample_(sample), attachments_(sample, store), chat_(chat) {}

  void read() {
    if (!sample_["messages"].is_array()) throw ReadError(R"(the sample has no list of "messages")");
    for (const json::Node& message : sample_.locate("messages").items())
      messages_.push_back({message});
    place_tool_events();
    for (const Message& message : messages_) add_message(message);
    add_events(std::exchange(first_events_, {}));
    chat_.add_unread(sample_, "the messages",
                     {"id", "epoch", "input", "target", "messages", "output", "scores", "events",
                      "events_data", "timelines", "attachments", "error", "error_retries"});
    if (!sample_["error_retries"].items().empty())
      chat_.conversation.notes.add("earlier tries of this sample, which failed, were not read");
  }

 private:
  struct Message {
    json::Node fields;
    json::Node first_result = {};  ///< Its event's, if the history has been edited since.
    std::vector<json::Node> events_after = {};
  };
  /// What is not yet paired of the results with one id. Some models give many calls the same.
  struct SameId {
    std::vector<Message*> messages;
    std::size_t events = 0;
  };

  /// The tool calls of a subagent, and those that were trimmed from the history, are only events.
  /// Trimming takes the oldest, so messages and events are paired from the end.
  void place_tool_events() {
    std::vector<json::Node> events;
    find_tool_events(sample_.locate("events"), events);
    std::unordered_map<std::string_view, SameId> by_id;
    for (Message& message : messages_) {
      if (message.fields["role"].text() == "tool")
        by_id[message.fields["tool_call_id"].text()].messages.push_back(&message);
    }
    for (const json::Node& event : events) ++by_id[event["id"].text()].events;

    std::vector<json::Node> unpaired;
    for (auto event = events.rbegin(); event != events.rend(); ++event) {
      if (Message* const message = take_message_of(*event, by_id[(*event)["id"].text()])) {
        message->events_after.assign(unpaired.rbegin(), unpaired.rend());
        unpaired.clear();
      } else {
        unpaired.push_back(*event);
      }
    }
    first_events_.assign(unpaired.rbegin(), unpaired.rend());
  }

  Message* take_message_of(const json::Node& event, SameId& same) {
    const std::size_t events = same.events--;
    if (same.messages.empty()) return nullptr;
    Message* const message = same.messages.back();
    if (!attachments_.are_same_text(message->fields["content"], event["result"])) {
      if (events > same.messages.size()) return nullptr;
      if (events == same.messages.size()) message->first_result = event["result"];
    }
    same.messages.pop_back();
    return message;
  }

  void add_message(const Message& message) {
    const json::Node& fields = message.fields;
    const std::string_view role = fields["role"].text();
    if (role == "assistant") add_events(std::exchange(first_events_, {}));
    chat_.conversation.next_turn();
    chat_.conversation.set_model(fields["model"].text());
    if (role == "tool") {
      add_result(fields["tool_call_id"], fields["content"], fields["error"], message.first_result);
      return add_events(message.events_after);
    }
    if (chat_.is_instruction(role)) return;
    const json::Node content = attachments_.resolve(fields["content"]);
    if (role != "assistant") return chat_.add_text(Event::Kind::user_text, content);
    for (const json::Node& part : content.items()) {
      if (part["type"].text() == "tool_use") add_whole_use(part, part["name"].text());
    }
    chat_.add_text(Event::Kind::assistant_text, content);
    for (const json::Node& call : fields["tool_calls"].items())
      add_call(call, call["function"].text());
  }

  void add_call(const json::Node& call, std::string_view tool) {
    const json::Node arguments = attachments_.resolve(call["arguments"]);
    // Inspect's agents have their last word through this tool. Moves in it are the call's alone.
    const json::Node answer = tool == "submit" ? arguments["answer"] : json::Node();
    if (answer.is_string() && !contains(answer.text(), "{"))
      chat_.add_text(Event::Kind::assistant_text, answer);
    chat_.add_call(call["id"], tool, arguments);
  }

  void add_result(const json::Node& id, const json::Node& content, const json::Node& error,
                  const json::Node& echo = {}) {
    const bool is_blank = !content.is_array() && content.text().empty();
    chat_.add_result(id, attachments_.resolve(is_blank && error ? error["message"] : content),
                     static_cast<bool>(error), attachments_.resolve(echo));
  }

  void add_whole_use(const json::Node& use, std::string_view tool) {
    add_call(use, tool);
    add_result(use["id"], use["result"], use["error"]);
  }

  void add_events(std::span<const json::Node> events) {
    for (const json::Node& event : events) {
      chat_.conversation.next_turn();
      add_whole_use(event, event["function"].text());
    }
  }

  const json::Node& sample_;
  Attachments attachments_;
  MessageReader& chat_;
  std::vector<Message> messages_;
  std::vector<json::Node> first_events_;  ///< Those before any result that the messages have.
};

/// A task gives each sample its own setup through the sample's metadata.
json::Node holder_of_setup(const json::Node& sample) {
  const json::Node metadata = sample["metadata"];
  const std::vector<json::Node> levels = metadata["levels"].items();
  const bool has_setup = metadata["puzzle"].is_object() || (!levels.empty() && levels[0]["grid"]);
  return has_setup ? metadata : sample;
}

void read_sample(const json::Node& sample, const json::Document& agent, json::Store& store,
                 const ReadContext& context) {
  MessageReader chat(store);
  Conversation& conversation = chat.conversation;
  conversation.line = sample.line();
  conversation.id = sample.label("id");
  conversation.agent = agent;
  try {
    if (const auto epoch = sample["epoch"].value()) conversation.epoch = as_integer(*epoch);
    conversation.record = holder_of_setup(sample);
    SampleReader(sample, store, chat).read();
  } catch (const ReadError& error) {
    conversation.mark_unreadable(error.describe(sample.line()));
  }
  context.give_runs(conversation, store);
}

json::Document model_of_eval(const json::Node& heading) { return heading["eval"].label("model"); }

void read_inspect_record(const json::Record& record, const ReadContext& context) {
  json::Store store(context.parser);
  const auto& file_context = context.part.file_context;
  const json::Document agent = file_context ? file_context->agent : json::Document();
  const auto root = store.parse(record);
  if (!root) return context.give_problem(record.start.line, root.error(), agent);
  const json::Node node(*root, record);
  if (!node["eval"] || node["messages"]) return read_sample(node, agent, store, context);
  const std::vector<json::Node> samples = node.locate("samples").items();
  for (const json::Node& sample : samples) read_sample(sample, model_of_eval(node), store, context);
  // After samples that were read one by one comes the document without them.
  if (!samples.empty() || (file_context && context.part.member.empty())) return;
  context.give_problem(
      node.line(),
      fmt::format("line {}: this Inspect log holds no game: it has no samples", node.line()),
      model_of_eval(node));
}

void read_inspect(const ReadContext& context) {
  for (const json::Record& record : context.part.records) {
    try {
      read_inspect_record(record, context);
    } catch (const ReadError& error) {
      context.give_problem(record.start.line, error.describe(record));
    }
  }
}

Likeness recognise_inspect(const json::Node& record) {
  const bool is_sample = record["epoch"] && record["target"] && record["messages"].is_array();
  const bool is_log = record["eval"]["task"] && record["eval"]["model"];
  return is_sample || is_log ? Likeness::sure : Likeness::none;
}

MemberRole role_in_eval(std::string_view name) {
  // A run that was interrupted has only the second.
  if (is_one_of(name, {"header.json", "_journal/start.json"})) return MemberRole::heading;
  if (name.starts_with("_journal/") || name.starts_with("__MACOSX/") || name.ends_with('/'))
    return MemberRole::other;
  if (name.starts_with("samples/")) return MemberRole::log;
  // No checksum covers a name. Any other member's is a plain word, such as `summaries.json`.
  const bool is_plain = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_.") == name.npos;
  return is_plain ? MemberRole::other : MemberRole::stray;
}

}  // namespace

const LogFormat inspect_format{.name = "inspect",
                               .title = "Inspect log",
                               .extensions = {".eval"},
                               .recognise = recognise_inspect,
                               .place = place_alone,
                               .read = read_inspect,
                               .role_of_member = role_in_eval,
                               .agent_in_heading = model_of_eval};

}  // namespace beamcheck
