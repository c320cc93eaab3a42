#include "replay/import/conversation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "replay/import/action_span.hpp"
#include "replay/import/translate.hpp"
#include "replay/transcript/action.hpp"

namespace beamcheck {
namespace {

std::string whole_text(Fragment content) {
  return fmt::format("{}", fmt::join(text_parts(content), ""));
}

/// The action of a tool that is named for its type.
std::string with_type(std::string_view type, Fragment arguments) {
  if (arguments && (!arguments.is_object() || arguments["type"])) return arguments.compact();
  std::string action = "{\"type\":" + json_string(type);
  for (const auto& [key, value] : Members(arguments)) {
    if (key != "type") action += fmt::format(",{}:{}", json_string(key), value.text());
  }
  return action + '}';
}

/// From the first brace to the last: a reply without its code fence or its preamble.
std::string outermost_braces(const std::string& text) {
  const std::size_t open = text.find('{');
  const std::size_t close = text.rfind('}');
  return close != std::string::npos && open < close ? text.substr(open, close - open + 1) : "";
}

/// Most vendors have no flag for a tool that failed, so its text must tell.
bool reads_as_error(std::string_view text) {
  const std::string start = lowercase(text.substr(0, 8));
  return start.starts_with("error") || start.starts_with("http 4") || start.starts_with("http 5");
}

/// Whether what could be an init's reply is only a look at the game in play.
bool is_look_at(const LoggedRun& run, const Reply& reply) {
  if (!run.latest_state().empty()) return reply.state == run.latest_state();
  const std::optional<Reply>& start = run.calls().front().reply;
  return !run.is_over() && !(start && start->state == reply.state);
}

}  // namespace

void Conversation::add(Fragment item, std::size_t line) {
  try {
    const std::vector<Message> messages = read_messages(item);
    if (messages.empty()) {
      if (item["action"] || game_with_action(item["type"].string())) {
        throw ReadError("expected a message, found a move outside any");
      }
      if (start_.agent.empty()) start_.agent = label_of(item["model"]);
      notes_.add(fmt::format("line {}: a record that is no message was skipped", line));
    }
    for (const Message& message : messages) add_message(message, line);
  } catch (const ReadError& error) {
    spoil(fmt::format("line {}: {}", line, error.what()));
  }
}

void Conversation::add_message(const Message& message, std::size_t line) {
  if (start_.agent.empty() && !message.model.empty()) start_.agent = json_string(message.model);
  if (!message.role.empty()) ++turn_;
  for (const auto& call : message.calls) add_tool_call(call, line);
  for (const auto& result : message.results) add_tool_result(result, line);
  if (message.role == "assistant") {
    add_prose(message, line);
  } else if (message.role == "user" && moves_just_said_ > 0) {
    Outcome outcome = outcome_of(message.content, line);
    outcome.failed = false;  // A user's "Error" is more likely a refusal than a failure.
    // One reply to several moves could be about any of them.
    if (std::exchange(moves_just_said_, 0) == 1) std::move(outcome).give_to(prose_moves_.back());
  }
}

void Conversation::add_tool_call(const Message::ToolCall& tool_call, std::size_t line) {
  Call call;
  call.line = line;
  call.order = calls_seen_++;
  read_arguments(tool_call, call);
  Batch& batch = batches_[tool_call.id];
  if (batch.turn != turn_ || !batch.results.empty()) pair_up(batch);
  batch.turn = turn_;
  batch.calls.push_back(tool_calls_.size());
  tool_calls_.push_back(std::move(call));
  tools_.push_back(tool_call.tool);
}

void Conversation::read_arguments(const Message::ToolCall& tool_call, Call& call) {
  const Fragment given = tool_call.arguments;
  const auto decoded = given.text() == R"("")" ? "" : decode_json(given, parser_);
  const Fragment arguments = decoded ? Fragment(*decoded) : given;
  const Fragment held = arguments["action"];
  const auto held_decoded = decode_json(held, parser_);
  call.state = arguments["state"].canonical();
  call.set_action(arguments);
  if (!game_with_action(call.type) && held) {
    call.set_action(held_decoded ? Fragment(*held_decoded) : held);
  }
  // What does not parse stays a string, which is a malformed move.
  const std::string unparsed = Fragment(call.action).string();
  const std::string_view span = last_action_span(unparsed);
  const bool is_broken_action = !span.empty() && unparsed.find_first_of("{\"") == 0;
  if (game_with_action(call.type) || is_broken_action) {
    game_tools_.insert(tool_call.tool);
  } else if (game_with_action(tool_call.tool)) {
    call.action = with_type(tool_call.tool, arguments);
    call.type = tool_call.tool;
  }
}

void Conversation::add_tool_result(const Message::ToolResult& result, std::size_t line) {
  const auto batch = batches_.find(result.id);
  Outcome outcome = outcome_of(result.content, line);
  outcome.failed = !outcome.reply && (outcome.failed || result.is_error);
  if (batch != batches_.end()) return batch->second.results.push_back(std::move(outcome));
  // It may be all that is left of a move.
  const std::string fault = fmt::format("line {}: a result answers no call in the chat", line);
  outcome.reply ? spoil(fault) : notes_.add(fault + ", and was skipped");
}

void Conversation::pair_up(Batch& batch) {
  const auto is_reply = [](const Outcome& result) { return result.reply.has_value(); };
  if (batch.results.size() == batch.calls.size()) {
    for (std::size_t i = 0; i < batch.calls.size(); ++i) {
      std::move(batch.results[i]).give_to(tool_calls_[batch.calls[i]]);
    }
  } else if (std::ranges::any_of(batch.results, is_reply)) {
    spoil(fmt::format("line {}: one id has {} calls but {} results, so they cannot be paired",
                      tool_calls_[batch.calls.front()].line, batch.calls.size(),
                      batch.results.size()));
  }
  batch = {};
}

std::optional<Reply> Conversation::reply_in(Fragment content, int wrappers) {
  constexpr int most_wrappers = 4;
  if (wrappers > most_wrappers) return std::nullopt;
  if (content.is_object()) {
    auto reply = read_reply(content, options_);
    // An MCP server's result wraps its parts.
    return reply || !content["content"].is_array() ? reply
                                                   : reply_in(content["content"], wrappers + 1);
  }
  std::vector<std::string> texts = text_parts(content);
  if (texts.size() > 1) texts.insert(texts.begin(), whole_text(content));
  for (const std::string& text : texts) {
    auto decoded = decode_json(text, parser_);
    if (!decoded) decoded = decode_json(outermost_braces(text), parser_);
    if (auto reply = decoded ? reply_in(Fragment(*decoded), wrappers + 1) : std::nullopt)
      return reply;
  }
  return std::nullopt;
}

Conversation::Outcome Conversation::outcome_of(Fragment content, std::size_t line) {
  Outcome outcome;
  outcome.reply = reply_in(content);
  if (outcome.reply) return outcome;
  const std::string text = whole_text(content);
  const auto decoded = decode_json(outermost_braces(text), parser_);
  outcome.failed = reads_as_error(text) || is_bare_error(decoded ? Fragment(*decoded) : content);
  if (!decoded && text.find('{') != std::string::npos && text.find("\":") != std::string::npos) {
    outcome.notes.push_back(
        fmt::format("line {}: a result is damaged JSON, and was not checked", line));
  }
  return outcome;
}

/// The JSON of each move that a text ends on. What does not parse stays a string.
std::vector<std::string> Conversation::actions_in(std::string_view text) {
  const std::string said = decode_json(std::string(last_action_span(text)), parser_).value_or("");
  std::vector<std::string_view> spans;
  // In an array that parses, an item that is no action is a malformed move.
  for (const Fragment item : Fragment(said).items()) {
    const std::vector<std::string_view> held = last_actions(item.text());
    spans.insert(spans.end(), held.begin(), held.end());
    if (held.empty()) spans.push_back(item.text());
  }
  if (spans.empty()) spans = last_actions(text);
  std::vector<std::string> actions;
  for (const std::string_view span : spans) {
    actions.push_back(decode_json(std::string(span), parser_).value_or(json_string(span)));
  }
  return actions;
}

void Conversation::add_prose(const Message& message, std::size_t line) {
  const std::vector<std::string> actions = actions_in(whole_text(message.content));
  moves_just_said_ = actions.size();
  if (actions.empty()) ++messages_without_move_;
  for (const std::string& action : actions) {
    Call& move = prose_moves_.emplace_back();
    move.line = line;
    move.order = calls_seen_++;
    move.set_action(Fragment(action));
  }
}

std::vector<Call> Conversation::tool_moves(std::vector<Call>& inits) {
  // A tool that is only named like the other game's move, such as `submit`, is not the game's.
  std::vector<Call> evidence = prose_moves_;
  evidence.insert(evidence.end(), tool_calls_.begin(), tool_calls_.end());
  const GameKind game = start_.game.value_or(game_played(evidence, options_.exam));
  std::vector<Call> moves;
  for (std::size_t i = 0; i < tools_.size(); ++i) {
    Call& call = tool_calls_[i];
    if (game_tools_.contains(tools_[i]) || game_with_action(tools_[i]) == game) {
      // A malformed move is never withdrawn, though it is sure to fail.
      call.failed = call.failed && game_with_action(call.type);
      moves.push_back(std::move(call));
    } else if (call.state.empty() && call.reply && call.reply->could_be_init) {
      call.is_init = true;
      inits.push_back(std::move(call));
    } else {
      notes_.add(fmt::format("calls to the tool {} were skipped", in_quotes(tools_[i])));
    }
  }
  return moves;
}

std::vector<LoggedRun> Conversation::finish() {
  for (auto& [id, batch] : batches_) pair_up(batch);
  std::vector<Call> inits;
  std::vector<Call> moves = tool_moves(inits);
  if (moves.empty()) {
    moves = std::move(prose_moves_);
    if (messages_without_move_ > 0) {
      notes_.add(fmt::format("assistant messages with no move: {}", messages_without_move_));
    }
  } else if (!prose_moves_.empty()) {
    notes_.add("actions in the assistant's text were skipped: its moves are its tool calls");
  }
  if (moves.empty()) {
    spoil(
        fmt::format("line {}: the chat has no moves: no tool call and no assistant message "
                    "holds an action",
                    start_.line));
  }
  // What cannot be read is one problem, however many games it held.
  if (!is_spoilt()) std::ranges::move(inits, std::back_inserter(moves));
  std::ranges::sort(moves, {}, &Call::order);
  std::vector<LoggedRun> runs = runs_of(std::move(moves));
  for (LoggedRun& run : runs) {
    for (const std::string& note : notes_.list()) run.note(note);
  }
  return runs;
}

std::vector<LoggedRun> Conversation::runs_of(std::vector<Call> calls) {
  std::vector<LoggedRun> runs;
  if (calls.empty() || !calls.front().is_init) runs.emplace_back(start_);
  for (auto call = calls.begin(); call != calls.end(); ++call) {
    const auto next = std::next(call);
    if (call->is_init && !runs.empty() && is_look_at(runs.back(), *call->reply)) {
      runs.back().note("results that only show the game in play were not checked");
    } else if (call->is_init) {
      Call start = start_;
      start.is_init = true;
      start.reply = std::move(call->reply);
      if (!runs.empty()) start.line = call->line;
      runs.emplace_back(start);
    } else if (call->failed && next != calls.end() && call->is_superseded_by(*next)) {
      runs.back().note(call->withdrawal_note());
    } else {
      if (!call->reply) call->state.clear();  // The game may never have seen it.
      runs.back().add(std::move(*call));
    }
  }
  return runs;
}

}  // namespace beamcheck
