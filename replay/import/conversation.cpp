#include "replay/import/conversation.hpp"

#include <fmt/format.h>

#include <algorithm>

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
    auto reply = reply_in(message.content);
    // One reply to several moves could be about any of them.
    if (std::exchange(moves_just_said_, 0) == 1) prose_moves_.back().reply = std::move(reply);
  }
}

void Conversation::add_tool_call(const Message::ToolCall& tool_call, std::size_t line) {
  Call call;
  call.line = line;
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
  if (batch != batches_.end()) return batch->second.results.push_back(reply_in(result.content));
  // It may be all that is left of a move.
  const std::string fault = fmt::format("line {}: a result answers no call in the chat", line);
  reply_in(result.content) ? spoil(fault) : notes_.add(fault + ", and was skipped");
}

void Conversation::pair_up(Batch& batch) {
  const auto is_reply = [](const std::optional<Reply>& result) { return result.has_value(); };
  if (batch.results.size() == batch.calls.size()) {
    for (std::size_t i = 0; i < batch.calls.size(); ++i) {
      tool_calls_[batch.calls[i]].reply = std::move(batch.results[i]);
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
  for (std::string& text : texts) {
    const auto decoded = decode_json(std::move(text), parser_);
    if (auto reply = decoded ? reply_in(Fragment(*decoded), wrappers + 1) : std::nullopt)
      return reply;
  }
  return std::nullopt;
}

void Conversation::add_prose(const Message& message, std::size_t line) {
  const std::string text = whole_text(message.content);
  const std::string_view span = last_action_span(text);
  moves_just_said_ = 0;
  if (span.empty()) {
    ++messages_without_move_;
    return;
  }
  const std::string said = decode_json(std::string(span), parser_).value_or(json_string(span));
  const Fragment value(said);
  for (const Fragment action : value.is_array() ? value.items() : std::vector{value}) {
    Call& move = prose_moves_.emplace_back();
    move.line = line;
    move.set_action(action);
    ++moves_just_said_;
  }
}

std::vector<Call> Conversation::tool_moves() {
  // A tool that is only named like the other game's move, such as `submit`, is not the game's.
  std::vector<Call> evidence = prose_moves_;
  evidence.insert(evidence.end(), tool_calls_.begin(), tool_calls_.end());
  const GameKind game = start_.game.value_or(game_played(evidence, options_.exam));
  std::vector<Call> moves;
  for (std::size_t i = 0; i < tools_.size(); ++i) {
    if (game_tools_.contains(tools_[i]) || game_with_action(tools_[i]) == game) {
      moves.push_back(std::move(tool_calls_[i]));
    } else {
      notes_.add(fmt::format("calls to the tool {} were skipped", in_quotes(tools_[i])));
    }
  }
  return moves;
}

LoggedRun Conversation::finish() {
  for (auto& [id, batch] : batches_) pair_up(batch);
  std::vector<Call> moves = tool_moves();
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
  LoggedRun run(start_);
  for (const std::string& note : notes_.list()) run.note(note);
  for (Call& move : moves) {
    if (!move.reply) move.state.clear();  // The game may never have seen it.
    run.add(std::move(move));
  }
  return run;
}

}  // namespace beamcheck
