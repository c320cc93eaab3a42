// The Agent Trajectory Interchange Format, in which Harbor and others save a whole run.

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "replay/formats/log_format.hpp"
#include "replay/formats/messages.hpp"

namespace beamcheck {
namespace {

/// The commands of an agent that has no tool calls, and writes them in its message between tags.
std::string tagged_commands(std::string_view text) {
  constexpr std::array<std::string_view, 2> openings{"<parameter=command", "<keystrokes"};
  constexpr std::array<std::string_view, 2> closings{"</parameter>", "</keystrokes>"};
  std::string commands;
  for (std::size_t tag = 0; tag < openings.size(); ++tag) {
    for (auto at = text.find(openings[tag]); at != std::string_view::npos;
         at = text.find(openings[tag], at)) {
      const std::size_t start = text.find('>', at);
      at = text.find(closings[tag], start);
      if (at != std::string_view::npos)
        commands.append(text.substr(start + 1, at - start - 1)) += '\n';
    }
  }
  return commands;
}

class TrajectoryReader {
 public:
  explicit TrajectoryReader(MessageReader& chat) : chat_(chat) {}

  void read(const json::Node& trajectory) {
    Conversation& conversation = chat_.conversation;
    conversation.line = trajectory.line();
    conversation.record = trajectory;
    conversation.id = trajectory.label(trajectory["session_id"] ? "session_id" : "trajectory_id");
    conversation.agent = trajectory["agent"].label("model_name");
    add_trajectory(trajectory);
  }

 private:
  void add_trajectory(const json::Node& trajectory) {
    const std::vector<json::Node> steps = trajectory.locate("steps").items();
    const std::vector<json::Node> subagents = trajectory.locate("subagent_trajectories").items();
    std::vector<std::size_t> places;
    for (const json::Node& subagent : subagents) {
      places.push_back(subagents_.size());
      places_.insert_or_assign(name_of(subagent), subagents_.size());
      subagents_.push_back(subagent);
    }
    const auto add_the_rest = [&] {
      for (const std::size_t place : places) add_subagent(place);
    };
    for (const json::Node& step : steps) {
      add_subagents_of(step);
      // Those that no step names still come before the agent's last word.
      if (&step == &steps.back()) add_the_rest();
      add_step(step);
    }
    add_the_rest();
    note_other_file("the rest of the trajectory", trajectory["continued_trajectory_ref"]);
    chat_.add_unread(trajectory, "the messages", {"agent", "steps", "subagent_trajectories"});
    if (chat_.conversation.last_model().empty())
      chat_.conversation.set_model(trajectory["agent"]["name"].text());
  }

  static std::string_view name_of(const json::Node& subagent) {
    return subagent.any_of({"trajectory_id", "session_id"}).text();
  }

  /// A subagent's work comes before the call that started it, whose result may quote that work.
  void add_subagents_of(const json::Node& step) {
    for (const json::Node& result : step["observation"]["results"].items()) {
      for (const json::Node& reference : result["subagent_trajectory_ref"].items()) {
        const auto found = places_.find(name_of(reference));
        found != places_.end()
            ? add_subagent(found->second)
            : note_other_file("a subagent's trajectory",
                              reference.any_of({"trajectory_path", "trajectory_id", "session_id"}));
      }
    }
  }

  void add_subagent(std::size_t place) {
    if (++depth_ > json::max_depth) throw ReadError("its subagents are nested too deeply");
    if (const json::Node subagent = std::exchange(subagents_[place], {})) add_trajectory(subagent);
    --depth_;
  }

  void note_other_file(std::string_view what, const json::Node& path) {
    if (!path) return;
    chat_.conversation.notes.add(
        fmt::format("{} is in another file, {}", what, in_quotes(path.text())));
  }

  void add_step(const json::Node& step) {
    const std::string_view source = step["source"].text();
    if (source.empty()) return chat_.conversation.add({Event::Kind::stray_row, step, step.line()});
    // What is copied from another file is the start of the run. Any later copy is of this one.
    const bool is_copy = step["is_copied_context"].is_true();
    if (is_copy && has_own_steps_) return chat_.add_text(Event::Kind::unread, step);
    chat_.conversation.next_turn();
    if (source == "agent") {
      has_own_steps_ = has_own_steps_ || !is_copy;
      add_agent_step(step);
    } else {
      // Instructions may show a reply as an example.
      if (source != "system" || has_own_steps_)
        chat_.add_text(Event::Kind::user_text, step["message"]);
      add_calls_and_results(step);
    }
    chat_.add_unread(step, "a message",
                     {"step_id", "source", "timestamp", "model_name", "message",
                      "reasoning_content", "tool_calls", "observation", "metrics"});
    chat_.add_unread(step["observation"], "a result", {"results"});
  }

  void add_agent_step(const json::Node& step) {
    chat_.conversation.set_model(step["model_name"].text());
    const json::Node commands =
        step["tool_calls"].items().empty() ? commands_in(step["message"]) : json::Node();
    if (commands) return add_one_call("shell", commands, step["observation"]["results"].items());
    if (!whole_text(step["message"]).empty())
      chat_.add_text(Event::Kind::assistant_text, step["message"]);
    add_calls_and_results(step);
  }

  json::Node commands_in(const json::Node& message) {
    if (const auto object =
            message.is_string() ? chat_.store().decode(*message.value()) : std::nullopt) {
      const json::Node commands = json::Node(*object, message.line())["commands"];
      if (!commands.items().empty()) return commands;
    }
    const std::string tagged = tagged_commands(whole_text(message));
    return tagged.empty() ? json::Node() : chat_.text_node(tagged, message.line());
  }

  void add_calls_and_results(const json::Node& step) {
    const std::vector<json::Node> calls = step.locate("tool_calls").items();
    const std::vector<json::Node> results = step.locate("observation").locate("results").items();
    std::set<std::uint64_t> answered;
    std::size_t unnamed = 0;
    for (const json::Node& result : results) {
      const json::Node id = result["source_call_id"];
      id ? void(answered.insert(json::digest(id))) : void(++unnamed);
    }
    // A terminal shows the output of all of a step's commands at once.
    if (calls.size() > 1 && answered.empty() && unnamed > 0 && unnamed != calls.size())
      return add_one_call("tool_calls", step.locate("tool_calls"), results);

    std::vector<json::Node> waiting;
    for (const json::Node& call : calls) {
      const json::Node id = call["tool_call_id"];
      const json::Node arguments = call.locate("arguments");
      chat_.add_call(id, call["function_name"].text(), arguments);
      if (!answered.contains(json::digest(id))) waiting.push_back(id);
      if (call["function_name"].text() == "finish" && arguments["message"].is_string())
        chat_.add_text(Event::Kind::assistant_text, arguments["message"]);
    }
    add_results(results, waiting, unnamed);
  }

  /// Results that name no call answer those that are waiting, in order.
  void add_results(std::span<const json::Node> results, std::span<const json::Node> waiting,
                   std::size_t unnamed) {
    auto next = waiting.begin();
    for (const json::Node& result : results) {
      if (const json::Node id = result["source_call_id"]) {
        add_result(id, result);
      } else if (waiting.empty()) {
        chat_.add_text(Event::Kind::user_text, result);
      } else if (waiting.size() == 1) {
        add_result(*next, result);
      } else {
        add_result(waiting.size() == unnamed ? *next++ : json::Node(), result);
      }
    }
  }

  void add_one_call(std::string_view tool, const json::Node& arguments,
                    std::span<const json::Node> results) {
    chat_.add_call({}, tool, arguments);
    for (const json::Node& result : results) add_result({}, result);
  }

  void add_result(const json::Node& id, const json::Node& result) {
    chat_.add_result(id, result.is_object() ? result.locate("content") : result,
                     result["extra"].any_of({"is_error", "tool_result_is_error"}).is_true());
    chat_.add_unread(result, "a result", {"source_call_id", "content"});
  }

  MessageReader& chat_;
  std::vector<json::Node> subagents_;               ///< Each is emptied once it is added.
  std::map<std::string_view, std::size_t> places_;  ///< In `subagents_`, by name.
  int depth_ = 0;
  bool has_own_steps_ = false;
};

void read_atif(const ReadContext& context) {
  const json::Record& record = context.part.records.front();
  json::Store store(context.parser);
  const auto root = store.parse(record);
  if (!root) return context.give_problem(record.start.line, root.error());
  MessageReader chat(store);
  try {
    const json::Node trajectory(*root, record);
    if (!trajectory["steps"].is_array()) throw ReadError(R"(expected a trajectory, with "steps")");
    TrajectoryReader(chat).read(trajectory);
  } catch (const ReadError& error) {
    chat.conversation.line = record.start.line;
    chat.conversation.mark_unreadable(error.describe(record));
  }
  context.give_runs(chat.conversation, store);
}

Likeness recognise_atif(const json::Node& record) {
  const json::Node first = first_item(record["steps"]);
  const bool is_named = record["schema_version"].text().starts_with("ATIF");
  const bool is_ours = is_named || (first["step_id"] && first["source"] && first["message"]);
  return is_ours && !first["action"] ? Likeness::certain : Likeness::none;
}

}  // namespace

const LogFormat atif_format{.name = "atif",
                            .title = "ATIF trajectory",
                            .recognise = recognise_atif,
                            .place = place_alone,
                            .read = read_atif};

}  // namespace beamcheck
