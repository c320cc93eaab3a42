#include "replay/frontends/cli/inputs.hpp"

#include <fmt/ranges.h>

#include "engine/wording.hpp"
#include "replay/frontends/cli/option_parsers.hpp"
#include "replay/frontends/cli/overwriting.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck::cli {
namespace {

std::vector<std::pair<std::string_view, std::string>> from_choices() {
  std::vector<std::pair<std::string_view, std::string>> choices;
  for (const std::string_view name : format_names()) choices.emplace_back(name, name);
  return choices;
}

void refuse_if(const std::string& why) {
  if (!why.empty()) throw Failure(why);
}

const std::string& reply_field(const std::string& word) {
  refuse_if(why_no_reply_field(word));
  return word;
}

void check_not_both(const std::string& name, const VerifyOptions& options) {
  if (options.field.contains(name) && options.ignore.contains(name))
    throw Failure(fmt::format("{} is given to both --field and --ignore", in_quotes(name)));
}

void take_field(const std::string& word, VerifyOptions& options) {
  const std::size_t equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const std::string pointer = equals == std::string::npos ? "" : word.substr(equals + 1);
  refuse_if(why_no_pointer(pointer));
  if (!options.field.emplace(reply_field(name), pointer).second)
    throw Failure(in_quotes(name) + " is given twice");
  check_not_both(name, options);
}

/// False for a read-me, and for what the system or git keeps in a folder.
bool could_be_log(const std::string& path) {
  const bool is_hidden = path[path.rfind('/') + 1] == '.';
  return !is_hidden && !path.ends_with(".md") && path.find("/.git/") == std::string::npos;
}

/// A log with an odd name must not be left out in silence.
void tell_of_skipped(std::vector<std::string> paths) {
  std::erase_if(paths, std::not_fn(could_be_log));
  if (paths.empty()) return;
  tell(fmt::format("skipped {} without a log's extension, such as {}; name a file to read it",
                   counted(std::ssize(paths), "file"), paths.front()));
}

}  // namespace

void Inputs::declare(Arguments& arguments) {
  declare_reading(arguments);
  arguments.option("-j,--jobs", "N", "Threads to use (default: all cores)",
                   number(options.jobs, 1, 256));
}

void Inputs::declare_reading(Arguments& arguments) {
  arguments.operands("PATH", "A file, a folder to search, or - for standard input", texts(paths));
  arguments.option("--exclude", "GLOB", "Skip what this matches when searching a folder",
                   texts(options.exclude));
  arguments.option("--from", "NAME",
                   fmt::format("Read as one of {}, whatever the content suggests",
                               fmt::join(format_names(), ", ")),
                   choice(options.from, from_choices()));
  arguments.option("--field", "NAME=POINTER", "Find this field at this JSON Pointer in a reply",
                   [this](const std::string& word) { take_field(word, options); });
  arguments.option("--ignore", "NAME", "Leave this field of a reply unchecked",
                   comma_separated([this](const std::string& word) {
                     options.ignore.insert(reply_field(word));
                     check_not_both(word, options);
                   }));
  arguments.flag("--running-score", "A reply's score includes the unsolved level's edits",
                 options.running_score);
}

std::string Inputs::retyped() const {
  std::string words = options.from.empty() ? "" : " --from " + options.from;
  for (const auto& [field, pointer] : options.field)
    words += " --field " + io::shell_word(fmt::format("{}={}", field, pointer));
  for (const std::string& field : options.ignore) words += " --ignore " + field;
  return options.running_score ? words + " --running-score" : words;
}

std::vector<Input> Inputs::files(const std::vector<std::string>& option_files,
                                 const std::vector<std::string>& outputs) const {
  if (paths.empty()) throw Failure("name a file or a folder, or - for standard input");
  io::Search wanted{paths, options.exclude, option_files};
  // An earlier report may be replaced. A log is left for the search to find, and so is protected.
  std::ranges::remove_copy_if(outputs, std::back_inserter(wanted.option_files), holds_input);
  std::vector<std::string> skipped;
  wanted.on_other_file = [&](const std::string& path) { skipped.push_back(path); };
  wanted.on_dangling_link = [](const std::string& path) {
    tell(fmt::format("skipped {}: the link leads nowhere", path));
  };
  std::vector<Input> found = find_logs(wanted);

  std::vector<std::string> kept = option_files;
  kept.insert(kept.end(), skipped.begin(), skipped.end());
  for (const Input& file : found) kept.push_back(file.name);
  for (const std::string& output : outputs) protect_inputs(kept, output);
  tell_of_skipped(std::move(skipped));
  return found;
}

}  // namespace beamcheck::cli
