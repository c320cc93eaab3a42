#pragma once

#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "replay/text/node.hpp"
#include "replay/text/notes.hpp"

namespace beamcheck {

/// One thing that happened in a conversation. Its text stays in the parser's memory.
struct Event {
  enum class Kind : std::uint8_t {
    user_text,
    assistant_text,  ///< Never its reasoning.
    call,
    result,
    unread,     ///< A value that the format has no use for, in case it holds something of a game.
    stray_row,  ///< A record that is no message, where only messages are expected.
  };

  Kind kind = Kind::unread;
  json::Node content;  ///< A text or its parts, a call's arguments, a result, or the value.
  std::size_t line = 0;
  std::string_view id = {};      ///< It pairs a result with its call.
  std::string_view name = {};    ///< A call's tool, or an unread value's key.
  bool failed = false;           ///< The log flags this result as an error.
  json::Node echo = {};          ///< The same result as the harness stored it, perhaps less cut.
  std::string_view beside = {};  ///< What an unread key stands beside, such as "a message".

  // Filled in by `Conversation::add`.
  std::size_t turn = 0;
  std::string_view model = {};
};

/// What every kind of chat log is read into. It knows nothing of either game.
class Conversation {
 public:
  std::size_t line = 1;
  json::Document id;
  std::optional<int> epoch;  ///< Which of the tries of that id it is.
  json::Document agent;      ///< If null, each run takes the model that began it.
  json::Node record;         ///< The object that holds the whole chat, which may name its setup.
  Notes notes;
  bool is_cut = false;  ///< The rest was not read, since a run in it passed the limit on steps.

  void add(Event event) {
    event.turn = turn_;
    event.model = model_;
    calls_ += event.kind == Event::Kind::call ? 1 : 0;
    texts_ += event.kind == Event::Kind::assistant_text ? 1 : 0;
    events_.push_back(event);
  }

  /// Starts a message. Calls of one message may share an id, and are then paired in order.
  void next_turn() { ++turn_; }

  /// Names the model of the events from here on.
  void set_model(std::string_view model) {
    if (!model.empty()) model_ = model;
  }

  /// Makes every run in it unreadable. The first problem stands.
  void mark_unreadable(const std::string& problem) {
    if (problem_.empty()) problem_ = problem;
  }

  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  /// Of calls or of the assistant's texts, whichever there are more of.
  [[nodiscard]] std::size_t count_of_calls_or_texts() const { return std::max(calls_, texts_); }
  [[nodiscard]] const std::string& problem() const { return problem_; }
  [[nodiscard]] std::string_view last_model() const { return model_; }

 private:
  std::vector<Event> events_;
  std::size_t calls_ = 0;
  std::size_t texts_ = 0;
  std::size_t turn_ = 0;
  std::string_view model_;
  std::string problem_;
};

/// The text of a content that is a string, a part, or a list of parts.
std::string whole_text(const json::Node& content);

}  // namespace beamcheck
