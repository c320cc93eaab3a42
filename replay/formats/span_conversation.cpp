#include "replay/formats/span_conversation.hpp"

#include <absl/hash/hash.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "replay/formats/messages.hpp"
#include "replay/formats/span_messages.hpp"
#include "replay/text/read_error.hpp"
#include "replay/text/text.hpp"

namespace beamcheck {
namespace {

// Each list has the standard attribute, then those of ADK, Pydantic AI, Vercel or OpenInference.
using AttributeNames = std::initializer_list<std::string_view>;
const AttributeNames tool_name_keys{"gen_ai.tool.name", "ai.toolCall.name", "tool.name"};
const AttributeNames call_id_keys{"gen_ai.tool.call.id", "ai.toolCall.id", "tool.id"};
const AttributeNames argument_keys{"gen_ai.tool.call.arguments", "gcp.vertex.agent.tool_call_args",
                                   "tool_arguments", "ai.toolCall.args", "input.value"};
const AttributeNames result_keys{"gen_ai.tool.call.result", "gcp.vertex.agent.tool_response",
                                 "tool_response", "ai.toolCall.result", "output.value"};
const AttributeNames model_keys{"gen_ai.request.model", "gen_ai.response.model", "ai.model.id",
                                "llm.model_name"};
/// These may show a reply as an example.
const AttributeNames instruction_keys{"gen_ai.system_instructions", "gen_ai.tool.definitions",
                                      "gen_ai.tool.description"};

std::string_view operation_of(const Span& span) {
  return span.any_of({"gen_ai.operation.name"}).text();
}

bool is_tool_span(const Span& span) {
  return operation_of(span) == "execute_tool" || span.any_of(tool_name_keys);
}

bool is_model_speaking(const SpanMessage& message) {
  return is_one_of(message.role, {"assistant", "model"});
}

/// What a model's message keeps when it is given back to the model as history.
std::size_t fingerprint(const SpanMessage& message) {
  std::string calls;
  std::string text;
  for (const Event& event : message.events) {
    if (event.kind == Event::Kind::call) calls.append(event.id).append(event.name);
    if (event.kind == Event::Kind::assistant_text) text += whole_text(event.content);
  }
  absl::StripAsciiWhitespace(&text);
  return absl::HashOf(calls.empty() ? text : calls);
}

class SpanReader {
 public:
  SpanReader(Conversation& conversation, json::Store& store)
      : conversation_(conversation), store_(store) {}

  void read(std::span<const Span* const> spans) {
    for (const Span* span : spans) {
      if (is_tool_span(*span) && span->any_of(result_keys)) note_as_executed(*span);
    }
    for (const Span* span : spans) {
      try {
        conversation_.next_turn();
        conversation_.set_model(span->any_of(model_keys).text());
        if (is_tool_span(*span)) add_tool_span(*span);
        add_messages(*span);
        keep_other_attributes(*span);
      } catch (const ReadError& error) {
        conversation_.mark_unreadable(fmt::format("line {}: {}", span->line, error.what()));
      }
    }
    finish(spans);
  }

 private:
  void note_as_executed(const Span& span) {
    const std::string_view id = span.any_of(call_id_keys).text();
    executed_tools_.insert(span.any_of(tool_name_keys).text());
    id.empty() ? tools_without_ids_.insert(span.any_of(tool_name_keys).text())
               : executed_.insert(id);
  }

  void add_tool_span(const Span& span) {
    const std::string_view tool = span.any_of(tool_name_keys).text();
    const std::string_view given_id = span.any_of(call_id_keys).text();
    const json::Node result = span.any_of(result_keys);
    // A client's span and its server's are one call, whose result the client shows again.
    if (!span.parent.empty() && result) inner_tools_.emplace(span.parent, tool);
    if (inner_tools_.contains({span.id, tool})) return keep_for_last(result);

    const auto asked = asked_.find(given_id);
    const json::Node own_arguments = span.any_of(argument_keys);
    const json::Node arguments =
        own_arguments || asked == asked_.end() ? own_arguments : asked->second;
    const std::string_view id = given_id.empty() ? span.id : given_id;
    if (!result && !arguments) return note_lack_of_content(span.line);
    if (result || (asked == asked_.end() && !asked_tools_.contains(tool)))
      add({Event::Kind::call, arguments, span.line, id, tool});
    if (result || span.failed)
      add({Event::Kind::result, result, result ? result.line() : span.line, id, {}, span.failed});
  }

  /// They come before the model's first message, and may show a reply as an example.
  static void drop_instructions(std::vector<SpanMessage>& messages) {
    const auto opening_end = std::ranges::find_if(messages, is_model_speaking);
    const auto is_system = [](const SpanMessage& message) { return is_system_role(message.role); };
    messages.erase(std::remove_if(messages.begin(), opening_end, is_system), opening_end);
  }

  void add_messages(const Span& span) {
    auto [messages, output, damaged] = messages_in(span, store_);
    if (!damaged.empty()) note_damage(span, damaged);
    drop_instructions(messages);
    const bool wraps_others = has_inner_messages_.contains(span.id);
    if (!span.parent.empty() && (wraps_others || !messages.empty() || !output.empty()))
      has_inner_messages_.insert(span.parent);
    // An agent's span repeats what its model wrote.
    if (wraps_others) std::ranges::move(std::exchange(output, {}), std::back_inserter(messages));

    const auto is_known = [&](const SpanMessage& message) {
      return is_model_speaking(message) && written_.contains(fingerprint(message));
    };
    const auto first_new = std::find_if(messages.rbegin(), messages.rend(), is_known).base();
    for (auto message = messages.begin(); message != messages.end(); ++message) {
      const bool is_old = message < first_new || (wraps_others && !is_model_speaking(*message));
      is_old ? keep_history(*message) : add_message(*message);
    }
    for (const SpanMessage& message : output) add_message(message);
  }

  void add_message(const SpanMessage& message) {
    if (is_model_speaking(message)) {
      written_.insert(fingerprint(message));
      conversation_.next_turn();
    }
    for (const Event& event : message.events) {
      seen_.insert(json::digest(event.content));
      if (event.kind == Event::Kind::call) {
        add_asked_call(event);
      } else if (event.kind == Event::Kind::result) {
        add_given_result(event);
      } else {
        conversation_.add(event);
      }
    }
  }

  void add_asked_call(const Event& call) {
    const bool has_span =
        call.id.empty() ? executed_tools_.contains(call.name)
                        : executed_.contains(call.id) || tools_without_ids_.contains(call.name);
    if (!call.id.empty()) asked_[call.id] = call.content;
    asked_tools_.insert(call.name);
    if (has_span) return void(executed_.insert(call.id));
    if (!call.content) note_lack_of_content(call.line);
    add(call);
  }

  void add_given_result(Event result) {
    result.name = {};
    executed_.contains(result.id) ? others_.push_back(result.content) : add(result);
  }

  void add(Event event) {
    // Without its arguments, a tool's name alone would read as a malformed move.
    if (event.kind == Event::Kind::call && !event.content) event.name = "execute_tool";
    conversation_.add(event);
    if (event.content) has_content_ = true;
  }

  void note_lack_of_content(std::size_t line) {
    if (lacks_content_ == 0) lacks_content_ = line;
  }

  void note_damage(const Span& span, std::string_view key) {
    const std::string problem = fmt::format(
        "line {}: {} is no list of messages: it may have been cut to a limit on the length of "
        "attributes",
        span.line, key);
    if (executed_tools_.empty()) conversation_.mark_unreadable(problem);
    conversation_.notes.add(fmt::format("{} was cut short in some spans", key));
    keep_for_last(span.any_of({key}));
  }

  void keep_history(const SpanMessage& message) {
    if (is_model_speaking(message)) return;
    for (const Event& event : message.events) keep_for_last(event.content);
  }

  void keep_other_attributes(const Span& span) {
    const json::Node result = is_tool_span(span) ? span.any_of(result_keys) : json::Node();
    if (result) seen_.insert(json::digest(result));
    for (const auto& [key, value] : span.attributes) {
      if (!is_message_attribute(key) && !is_one_of(key, instruction_keys)) keep_for_last(value);
    }
  }

  /// A copy of a reply may end before the call that it answers, so copies are read after all calls.
  void keep_for_last(const json::Node& value) {
    const bool may_hold_reply = !value.is_string() || contains(value.text(), "{");
    if (value && may_hold_reply && seen_.insert(json::digest(value)).second)
      others_.push_back(value);
  }

  void finish(std::span<const Span* const> spans) {
    for (const json::Node& value : others_)
      conversation_.add({.content = value, .line = value.line()});
    for (const Span* span : spans) {
      if (conversation_.last_model().empty())
        conversation_.set_model(span->any_of({"gen_ai.agent.name"}).text());
    }
    if (lacks_content_ == 0) return;
    const std::string cause =
        fmt::format("line {}: a tool's call was recorded without its content", lacks_content_);
    has_content_ ? conversation_.notes.add(cause)
                 : conversation_.mark_unreadable(cause + ": turn on the capture of content");
  }

  Conversation& conversation_;
  json::Store& store_;

  std::set<std::string_view> executed_;  ///< The ids of the calls that a span gives a result for.
  std::set<std::string_view> executed_tools_;
  std::set<std::string_view> tools_without_ids_;
  std::map<std::string_view, json::Node> asked_;  ///< The arguments that the model gave, by id.
  std::set<std::string_view> asked_tools_;
  std::set<std::pair<std::string_view, std::string_view>> inner_tools_;  ///< A parent, and a tool.
  std::set<std::string_view> has_inner_messages_;                        ///< Spans' ids.

  std::set<std::size_t> written_;  ///< The fingerprints of the model's messages.
  std::set<std::uint64_t> seen_;
  std::vector<json::Node> others_;
  std::size_t lacks_content_ = 0;  ///< The line of the first such span.
  bool has_content_ = false;
};

}  // namespace

bool is_agent_span(const Span& span) { return operation_of(span) == "invoke_agent"; }

bool is_gen_ai_span(const Span& span) {
  return is_tool_span(span) || span.any_of(model_keys) || !operation_of(span).empty();
}

void add_spans(std::span<const Span* const> spans, Conversation& conversation, json::Store& store) {
  SpanReader(conversation, store).read(spans);
}

}  // namespace beamcheck
