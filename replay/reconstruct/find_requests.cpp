#include "replay/reconstruct/find_requests.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>

#include "replay/games/game_spec.hpp"
#include "replay/reconstruct/prose.hpp"
#include "replay/text/loose.hpp"

namespace beamcheck {
namespace {

using json::Node;
using Way = Intent::Way;

constexpr auto nowhere = std::string_view::npos;

/// Each text within a text is read once more.
constexpr int max_texts_within = 4;

constexpr std::size_t max_urls = 32;

/// Every later command copies such a variable, and would search any object in it again.
bool is_short_url(std::string_view name, std::string_view value) {
  return name.size() + value.size() < 512 && !contains(value, "{") &&
         (value.starts_with("http") || contains(value, "/api/"));
}

bool is_slug_part(char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-'; }

/// How many paths in the text end in this segment, as `/init` does and `/init.json` does not.
std::size_t count_routes(std::string_view text, std::string_view segment) {
  std::size_t count = 0;
  for (auto at = text.find(segment); at != nowhere; at = text.find(segment, at + 1)) {
    const std::string_view after = text.substr(at + segment.size());
    count += after.empty() || !(is_slug_part(after.front()) || after.front() == '.') ? 1 : 0;
  }
  return count;
}

bool is_http_client(std::string_view program) {
  return is_one_of(program, {"curl", "curl.exe", "wget", "http", "https", "xh", "Invoke-RestMethod",
                             "Invoke-WebRequest"});
}

/// Programs that take a script's name without running it.
bool only_handles_files(std::string_view program) {
  return is_one_of(program,
                   {"cat",   "chmod", "cp",          "diff", "echo",  "git",   "grep", "head",
                    "ls",    "mv",    "nl",          "rg",   "rm",    "sed",   "tail", "tee",
                    "touch", "wc",    "apply_patch", "cd",   "mkdir", "printf"});
}

bool is_script_name(std::string_view word) {
  const std::string_view extension = word.substr(std::min(word.rfind('.'), word.size()));
  return is_one_of(extension, {".py", ".sh", ".bash", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl"});
}

/// `del(.legalActions)` takes the list away whole. Any other use may leave a part of it.
bool may_trim_moves(std::string_view text) {
  constexpr std::string_view field = "legalActions";
  constexpr std::size_t longest_del = 80;
  for (auto at = text.find(field); at != nowhere; at = text.find(field, at + 1)) {
    const std::size_t start = at - std::min(at, longest_del);
    const std::string_view before = text.substr(start, at - start);
    const std::size_t del = before.rfind("del(");
    if (del == nowhere || before.find(')', del) != nowhere) return true;
  }
  return false;
}

/// Whether a filter gives a field a value of its own making, as `{level: (.level + 1)}` does and
/// `{level: .observation.level}` does not.
bool computes(std::string_view text, std::string_view field) {
  constexpr std::size_t longest = 80;
  for (auto at = text.find(field); at != nowhere; at = text.find(field, at + 1)) {
    std::string_view value = text.substr(at + field.size(), longest);
    const std::size_t colon = value.find_first_not_of("\"' ");
    if (colon == nowhere || value[colon] != ':' || (at > 0 && is_slug_part(text[at - 1]))) continue;
    value = value.substr(0, value.find_first_of(",}")).substr(colon + 1);
    value = value.substr(0, value.find_last_not_of("\"')] ") + 1);
    const bool reads_a_value =
        contains(value, ".") || contains(value, "['") || contains(value, "[\"");
    const bool is_literal = value.find_first_not_of(" [") == value.find_first_of("\"'");
    if (reads_a_value && !is_literal && !value.ends_with(field)) return true;
  }
  return false;
}

bool is_move(const Node& value) { return Move::of(value.value()).game().has_value(); }

/// The action type that a tool's name holds as a word, as `mcp__game__place_mirror` holds `place`.
std::string_view type_in_name(std::string_view tool) {
  const std::string words = words_of_name(tool);
  std::string_view last;
  std::size_t last_at = 0;
  for (const GameKind game : all_games) {
    for (const std::string_view type : spec_of(game).action_types()) {
      const std::size_t at = words.rfind(words_of_name(type));
      if (at == nowhere || (!last.empty() && at < last_at)) continue;
      last = type;
      last_at = at;
    }
  }
  return last;
}

}  // namespace

class RequestFinder::CallReader {
 public:
  explicit CallReader(RequestFinder& finder) : finder_(finder), store_(finder.store_) {}

  Intent read(std::string_view tool, const Node& given) {
    const bool is_empty = !given || (given.is_string() && given.text().empty());
    intent_.arguments = is_empty ? std::nullopt : store_.decode(*given.value());
    if (intent_.arguments) {
      read_arguments(Node(*intent_.arguments, given.line()));
    } else if (!is_empty) {
      intent_.arguments = given.value();
      read_raw_input(tool, given);
    }
    if (intent_.requests.empty() && intent_.way == Way::other) read_name(tool);
    finish();
    return std::move(intent_);
  }

 private:
  void read_arguments(const Node& arguments) {
    if (read_request(arguments)) {
      intent_.way = Way::arguments;
      if (!is_move(arguments)) note_claims_beside(arguments, intent_.notes);
      return;
    }
    search(arguments, "", 0);
  }

  /// Arguments that are no JSON: a broken action, a patch, or a program.
  void read_raw_input(std::string_view tool, const Node& input) {
    const std::string_view text = input.text();
    if (text.starts_with('{') && !last_action_span(text).empty()) {
      intent_.way = Way::arguments;
      return intent_.requests.push_back({mended_move(text, store_)});
    }
    if (text.starts_with("*** Begin Patch")) return search(input, "patch", 0);
    const bool is_code = contains(text, "await ") || text.starts_with("import ");
    if (is_code || contains(text, "curl ") || !text.starts_with('{')) {
      search(input, is_code ? "code" : "command", 0);
    }
    const bool is_idle = intent_.sends == 0 && !intent_.asks_for_init && intent_.requests.empty();
    if (is_idle && !has_any_word(tool, {"bash", "exec", "shell", "terminal"})) intent_.way = {};
  }

  /// Takes an action, or an object that holds one under `action`.
  bool read_request(const Node& object) {
    if (!object.is_object()) return false;
    const bool is_action = is_move(object);
    const Node held = is_action ? object : object["action"];
    const auto decoded = held ? store_.decode(*held.value()) : std::nullopt;
    const Node state = object["state"];
    Request request{Move::of(decoded)};
    if (!decoded && game_with_action(held.text())) {
      request.move = Move{held.text(), object.value(), /*is_named=*/true};
    } else if (!decoded && held.text().starts_with('{') && !last_action_span(held.text()).empty()) {
      request.move = mended_move(held.text(), store_);
    } else if (!request.move->game() && !(held && state && is_in_text_)) {
      return false;
    }
    if (is_in_text_ && has_gap(*held.value())) request.move.reset();
    if (state && !has_gap(*state.value())) request.state = json::digest(state);
    intent_.requests.push_back(request);
    return true;
  }

  void search(const Node& value, std::string_view key, int depth) {
    if (is_one_of(key, {"state", "observation", "legalActions", "description"})) return;
    if (value.is_string()) return read_text(value, key, depth);
    if (value.is_array() && is_one_of(key, {"command", "cmd", "argv"})) {
      return read_words(value, depth);
    }
    for (const Node& item : value.items()) search(item, key, depth);
    if (read_request(value)) return;
    value.for_each_member(
        [&](std::string_view name, const Node& member) { search(member, name, depth); });
  }

  void read_text(const Node& value, std::string_view key, int depth) {
    const std::string_view text = value.text();
    if (depth == max_texts_within) return;
    if (is_one_of(key, {"command", "commands", "cmd", "script", "chars", "keystrokes"})) {
      shell::Variables variables = finder_.urls_;
      return read_script(shell::read(text, variables, growth_), variables, depth);
    }
    if (depth > 0) return;  // The program around it has been searched already.
    if (key == "code") return read_program(text, depth);
    if (is_one_of(key, {"url", "uri", "path", "endpoint"}) && see_routes(text)) {
      return raise_way(Way::http);
    }
    if (is_one_of(key, {"content", "contents", "file_text", "new_string", "new_str", "patch"})) {
      raise_way(Way::file);
      see_filters(text);
      see_routes(text);
    }
    remember_script_names(text);
    read_objects(text, depth);
  }

  void read_words(const Node& list, int depth) {
    shell::Command words;
    for (const Node& word : list.items()) words.emplace_back(word.text());
    shell::Variables variables = finder_.urls_;
    read_script(shell::read(std::move(words), variables, growth_), variables, depth);
  }

  void read_program(std::string_view text, int depth) {
    raise_way(Way::program);
    runs_something_ = true;
    const std::size_t sends_before = intent_.sends;
    read_objects(text, depth);
    // A command that it hands to a shell tool has been counted by now.
    if (intent_.sends == sends_before) see_routes(text);
    see_source(text);
  }

  void see_filters(std::string_view text) {
    if (may_trim_moves(text)) intent_.altered.insert("legalActions");
    if (!contains(text, "{")) return;
    for (const std::string_view field : reply_fields()) {
      if (computes(text, field)) intent_.altered.insert(field);
    }
  }

  void see_source(std::string_view text) {
    see_imports(text);
    see_filters(text);
    intent_.loops = intent_.loops || contains(text, "for ") || contains(text, "for(") ||
                    contains(text, "while") || contains(text, "def ");
  }

  void read_script(const shell::Script& script, const shell::Variables& variables, int depth) {
    raise_way(Way::command);
    const shell::Growth outer_growth = std::exchange(growth_, shell::Growth::slight);
    const std::size_t requests_before = intent_.requests.size();
    for (const shell::Command& command : script.commands) read_command(command, depth);
    for (const auto& [name, value] : variables) {
      if (finder_.urls_.size() < max_urls && is_short_url(name, value)) finder_.urls_[name] = value;
    }
    // A move may sit in a variable that only `jq` or a program reads.
    if (intent_.requests.size() == requests_before) {
      for (const auto& [name, value] : variables) read_objects(value, depth);
    }
    growth_ = outer_growth;
    const bool loops = script.loops || !script.functions.empty();
    intent_.loops = intent_.loops || loops;
    if (intent_.sends > 0 && loops) raise_way(Way::program);
    new_scripts_.insert(new_scripts_.end(), script.functions.begin(), script.functions.end());
    runs_something_ = runs_something_ ||
                      !std::ranges::all_of(script.commands, only_handles_files, shell::program_of);
  }

  void read_command(const shell::Command& command, int depth) {
    const std::string_view program = shell::program_of(command);
    const bool is_client = is_http_client(program);
    const bool runs_files = !is_client && !only_handles_files(program);
    for (const std::string& word : command) {
      if (see_routes(word) && !is_client) raise_way(Way::program);
      if (runs_files && finder_.scripts_.contains(shell::base_name(word))) see_script();
      if (!is_client) see_source(word);
      if (runs_files && finder_.filters_.contains(shell::base_name(word))) runs_filter_ = true;
      if (is_script_name(word)) new_scripts_.emplace_back(shell::base_name(word));
      read_objects(word, depth);
    }
  }

  void read_objects(std::string_view text, int depth) {
    if (!contains(text, "{")) return;
    const bool was_in_text = std::exchange(is_in_text_, true);
    for (const json::LooseObject& object : json::find_objects(text, json::TextKind::source)) {
      const std::size_t before = intent_.requests.size();
      const std::size_t mark = store_.mark();
      if (const auto value = store_.parse(object.json)) search_found(*value, depth);
      if (intent_.requests.size() == before) {
        store_.release(mark);
      } else {
        intent_.requests.back().is_broken = object.is_cut;
      }
    }
    is_in_text_ = was_in_text;
  }

  /// A key given twice in somebody's source code is no fault of the log.
  void search_found(Element value, int depth) try {
    search(Node(value, 0), "", depth + 1);
  } catch (const ReadError&) {
  }

  /// Whether the text names the init or the action URL.
  bool see_routes(std::string_view text) {
    if (!contains(text, "/")) return false;
    see_game_names(text);
    const std::size_t sends = count_routes(text, "/action");
    const bool inits = count_routes(text, "/init") > 0;
    intent_.sends += sends;
    intent_.asks_for_init = intent_.asks_for_init || inits;
    return sends > 0 || inits;
  }

  void see_game_names(std::string_view text) {
    constexpr std::string_view games = "/games/";
    for (auto at = text.find(games); at != nowhere; at = text.find(games, at + 1)) {
      const std::string_view after = text.substr(at + games.size());
      const std::string_view slug(after.begin(), std::ranges::find_if_not(after, is_slug_part));
      if (const auto game = game_spelt(slug)) {
        names_several_ = names_several_ || (intent_.game && intent_.game != game);
        intent_.game = game;
      } else if (after.substr(slug.size()).starts_with('/') && !slug.empty()) {
        intent_.is_of_other_game = true;
      }
    }
  }

  void see_script() {
    raise_way(Way::program);
    runs_script_ = true;
    ++intent_.sends;
  }

  void see_imports(std::string_view text) {
    for (const std::string_view keyword : {"import ", "from "}) {
      for (auto at = text.find(keyword); at != nowhere; at = text.find(keyword, at + 1)) {
        const std::string_view after = text.substr(at + keyword.size());
        const std::string module(after.begin(), std::ranges::find_if_not(after, is_slug_part));
        if (finder_.scripts_.contains(module + ".py")) return see_script();
      }
    }
  }

  /// From a file's path, or the headings of a patch.
  void remember_script_names(std::string_view text) {
    if (is_script_name(text)) return void(new_scripts_.emplace_back(shell::base_name(text)));
    for (auto at = text.find(" File: "); at != nowhere; at = text.find(" File: ", at)) {
      const std::size_t start = at + std::string_view(" File: ").size();
      at = text.find('\n', start);
      new_scripts_.emplace_back(shell::base_name(text.substr(start, at - start)));
    }
  }

  void raise_way(Way way) {
    if (!intent_.runs_text() || way == Way::program) intent_.way = way;
  }

  void read_name(std::string_view tool) {
    const std::string_view type = type_in_name(tool);
    if (type.empty()) return;
    const Node arguments = intent_.arguments ? Node(*intent_.arguments, 0) : Node();
    const bool has_own_type = arguments && (!arguments.is_object() || arguments["type"]);
    const Move move =
        has_own_type ? Move::of(arguments.value()) : Move{type, arguments.value(), true};
    intent_.way = Way::name;
    intent_.game = game_with_action(type);
    intent_.requests.push_back({move, json::digest(arguments["state"])});
  }

  /// In `jq --argjson a '…' '{state, action: $a}'`, the move and the body around it are one
  /// request.
  void merge_templates() {
    std::vector<Request>& requests = intent_.requests;
    const auto is_template = [](const Request& request) { return !request.move; };
    const std::size_t spelt = requests.size() - std::ranges::count_if(requests, is_template);
    if (spelt < std::max<std::size_t>(intent_.sends, 1) || spelt == requests.size()) return;
    const std::uint64_t state = std::ranges::find_if(requests, is_template)->state;
    std::erase_if(requests, is_template);
    if (spelt == 1 && requests.front().state == 0) requests.front().state = state;
  }

  void finish() {
    if (intent_.way == Way::name) return;
    merge_templates();
    if (intent_.runs_text() && !runs_something_) intent_.way = Way::file;
    intent_.names_game = intent_.game || runs_script_;
    intent_.is_of_other_game = intent_.is_of_other_game && !intent_.game;
    if (names_several_) intent_.game.reset();
    const bool calls_game = (intent_.sends > 0 || intent_.asks_for_init) && intent_.names_game;
    if (calls_game && (intent_.way == Way::program || intent_.way == Way::file)) {
      finder_.scripts_.insert(new_scripts_.begin(), new_scripts_.end());
    }
    if (!intent_.altered.empty() && !new_scripts_.empty()) {
      finder_.filters_.insert(new_scripts_.begin(), new_scripts_.end());
      finder_.altered_.insert(intent_.altered.begin(), intent_.altered.end());
    }
    if (runs_script_ || runs_filter_)
      intent_.altered.insert(finder_.altered_.begin(), finder_.altered_.end());
  }

  RequestFinder& finder_;
  json::Store& store_;
  Intent intent_;
  std::vector<std::string> new_scripts_;
  shell::Growth growth_ = shell::Growth::ample;
  bool is_in_text_ = false;  ///< Objects here may have variables in them.
  bool runs_script_ = false;
  bool runs_filter_ = false;
  bool runs_something_ = false;  ///< It does more than write or show files.
  bool names_several_ = false;
};

Intent RequestFinder::read(std::string_view tool, const json::Node& arguments) {
  return CallReader(*this).read(tool, arguments);
}

bool has_any_word(std::string_view tool, std::initializer_list<std::string_view> words) {
  const std::string name = words_of_name(tool);
  return std::ranges::any_of(words, [&](auto word) { return contains(name, words_of_name(word)); });
}

std::string words_of_name(std::string_view tool) {
  std::string words = "_";
  char last = '_';
  for (const char c : tool) {
    const bool is_letter = absl::ascii_isalnum(c);
    const bool breaks = !is_letter || (absl::ascii_isupper(c) && absl::ascii_islower(last));
    if (breaks && words.back() != '_') words += '_';
    if (is_letter) words += absl::ascii_tolower(c);
    last = c;
  }
  return words.back() == '_' ? words : words + '_';
}

}  // namespace beamcheck
