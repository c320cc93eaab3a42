// The log of the game Keep Talking and Nobody Explodes, in which Reflection is a module.

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "replay/formats/ktane/module.hpp"
#include "replay/formats/log_format.hpp"
#include "replay/text/error.hpp"

namespace beamcheck {
namespace ktane {
namespace {

constexpr std::string_view module_tag = "[Reflection #";
constexpr std::string_view round_start = "Enter GameplayState";
constexpr std::string_view round_end = "OnRoundEnd()";

/// What the engine prints long before the first bomb, and what an excerpt would hold.
constexpr std::array<std::string_view, 12> log_markers{
    "[KTInputManager]", "[ServicesSteam]", "Initialize engine version:",
    "Mono path[",       "GfxDevice:",      "UnloadTime:",
    "(Filename: ",      "[BombGenerator]", "Widget] Randomizing",
    round_start,        round_end,         module_tag};

/// Whether a line has the key that makes a JSON record a transcript, a chat or an exchange.
bool is_of_a_json_log(std::string_view line) {
  line = stripped(line);
  if (line.empty() || !contains("[{\"", line.substr(0, 1))) return false;
  return contains(line, R"("steps")") || contains(line, R"("messages")") ||
         (contains(line, R"("response")") && contains(line, R"("observation")"));
}

/// Sorts lines into rounds and modules. A round is read once all its edgework is known.
class Log {
 public:
  explicit Log(const ReadOptions& options) : options_(options) {}

  void add(const Line& line) {
    if (const auto rest = after_tag(line.text, module_tag)) {
      add_to_module(line, *rest);
    } else if (Bomb::is_about_edgework(line.text)) {
      if (round_is_over_) close_round();
      bomb_.add(line.text);
    } else if (after_tag(line.text, round_start)) {
      close_round();
    } else if (after_tag(line.text, round_end)) {
      round_is_over_ = true;
    } else if (is_of_a_json_log(line.text)) {
      add_problem(line.number,
                  "a JSON log in a Keep Talking and Nobody Explodes log is not read; save it in a "
                  "file of its own");
    }
  }

  void break_off(std::size_t line, std::string_view cause) {
    close_round();
    add_problem(line, cause);
  }

  std::deque<Transcript> finish() {
    close_round();
    if (transcripts_.empty()) {
      transcripts_.emplace_back().holds_no_game = true;
      transcripts_.back().problem =
          "this Keep Talking and Nobody Explodes log holds no game: it has no Reflection module";
    }
    std::ranges::stable_sort(transcripts_, {}, &Transcript::line);
    return std::move(transcripts_);
  }

 private:
  void add_to_module(const Line& line, std::string_view rest) {
    const auto number = take_number(rest);
    if (!number || !take(rest, "]")) {
      add_problem(line.number, "the tag is damaged: expected one such as [Reflection #1]");
      return;
    }
    const auto known = latest_.find(*number);
    if (known == latest_.end() || known->second->is_restarted_by(rest)) {
      // A module may have a last word after its round, but a new one is of another bomb.
      if (round_is_over_) close_round();
      latest_[*number] = &modules_.emplace_back(*number, line.number);
    }
    latest_[*number]->add(line, rest);
  }

  void add_problem(std::size_t line, std::string_view cause) {
    Transcript& transcript = transcripts_.emplace_back();
    transcript.line = line;
    transcript.problem = fmt::format("line {}: {}", line, cause);
  }

  void close_round() {
    for (const Module& each : modules_) transcripts_.push_back(each.transcript(bomb_, options_));
    modules_.clear();
    latest_.clear();
    bomb_ = {};
    round_is_over_ = false;
  }

  const ReadOptions& options_;
  Bomb bomb_;
  std::deque<Module> modules_;
  std::map<int, Module*> latest_;  // By number.
  bool round_is_over_ = false;
  std::deque<Transcript> transcripts_;
};

/// JSON can hold such words only after a quote on the same line, or in a comment.
bool has_log_marker(std::string_view line) {
  line = line.substr(0, std::min({line.find('"'), line.find("//"), line.find("/*")}));
  return std::ranges::any_of(log_markers, [&](std::string_view words) {
    return line.find(words) != std::string_view::npos;
  });
}

bool starts_like_log(std::string_view start) {
  while (!start.empty()) {
    const std::string_view line = start.substr(0, start.find('\n'));
    if (has_log_marker(line.substr(0, max_line_bytes))) return true;
    start.remove_prefix(std::min(line.size() + 1, start.size()));
  }
  return false;
}

/// Keeps only the lines that matter, as records. The last record is where the text ended.
std::vector<json::Record> split_log(io::TextInput& input) {
  std::vector<json::Record> records;
  json::Record end;
  try {
    for_each_line(input, [&](const Line& line) {
      end.start.line = line.number;
      const bool matters = contains(line.text, module_tag) || contains(line.text, round_start) ||
                           contains(line.text, round_end) || Bomb::is_about_edgework(line.text) ||
                           is_of_a_json_log(line.text);
      if (!matters) return;
      json::Record& record = records.emplace_back();
      record.start = end.start;
      record.text = std::string(line.text) + (line.too_long ? " " : "");
    });
  } catch (const io::Error& error) {
    end.problem = error.what();
  }
  records.push_back(std::move(end));
  return records;
}

void read_log(const ReadContext& context) {
  Log log(context.options);
  for (const json::Record& record : context.part.records) {
    const std::string_view text = record.text;
    log.add({record.start.line, text.substr(0, max_line_bytes), text.size() > max_line_bytes});
    if (!record.problem.empty()) log.break_off(record.start.line, record.problem);
  }
  for (Transcript& transcript : log.finish()) context.give(transcript);
}

}  // namespace
}  // namespace ktane

const LogFormat ktane_format{.name = "ktane",
                             .title = "Keep Talking and Nobody Explodes log",
                             .extensions = {".log"},
                             .read = ktane::read_log,
                             .recognise_text = ktane::starts_like_log,
                             .split_text = ktane::split_log};

}  // namespace beamcheck
