#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "replay/reconstruct/call.hpp"
#include "replay/reconstruct/shell.hpp"

namespace beamcheck {

/// One request for a move, as far as a call shows it.
struct Request {
  std::optional<Move> move;  ///< None if a variable stands for it, or for a part of it.
  std::uint64_t state = 0;
  bool is_broken = false;  ///< Its quoting has gone wrong, so it is no JSON.
};

/// What a tool call asks of a game, going by its name and arguments alone.
struct Intent {
  enum class Way : std::uint8_t {
    other,      ///< Any moves are only somewhere among its arguments.
    arguments,  ///< The arguments are the move, or hold it under `action`.
    name,       ///< The tool is named for the move, as a tool of some other job may be.
    http,       ///< A tool that takes a URL.
    command,    ///< Shell commands that each make one request, or none.
    program,    ///< A script, a loop or a function, which may make any number.
    file,       ///< Text that is only written down.
  };

  Way way = Way::other;
  std::vector<Request> requests = {};
  std::size_t sends = 0;  ///< How often it names the action URL, or a script that does.
  bool asks_for_init = false;
  bool loops = false;       ///< A request in it may have been made many times, or never.
  bool names_game = false;  ///< It holds a URL of ours, if only to read the rules.
  bool is_of_other_game = false;
  FieldNames altered = {};  ///< The fields that a filter in it may change.
  std::optional<GameKind> game = {};
  std::optional<Element> arguments;  ///< Decoded, if they could be.
  std::vector<std::string> notes = {};

  [[nodiscard]] bool runs_text() const { return way == Way::command || way == Way::program; }
};

/// Reads the calls of one conversation, in order. It remembers the scripts that they write.
class RequestFinder {
 public:
  explicit RequestFinder(json::Store& store) : store_(store) {}

  Intent read(std::string_view tool, const json::Node& arguments);

 private:
  class CallReader;

  json::Store& store_;
  std::set<std::string, std::less<>> scripts_;  ///< Files and functions that call the game.
  shell::Variables urls_;
  std::set<std::string, std::less<>> filters_;  ///< Files and functions that change a reply.
  FieldNames altered_;                          ///< What they change.
};

/// The words of a tool's name, in lower case and each between underscores: `_game_next_level_`.
std::string words_of_name(std::string_view tool);

bool has_any_word(std::string_view tool, std::initializer_list<std::string_view> words);

}  // namespace beamcheck
