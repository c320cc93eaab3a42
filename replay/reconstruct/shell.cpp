#include "replay/reconstruct/shell.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "replay/text/loose.hpp"
#include "replay/text/text.hpp"

namespace beamcheck::shell {
namespace {

constexpr auto npos = std::string_view::npos;

/// Each shell within a shell reads its text once more, and each `$(` takes some stack.
constexpr int max_shells = 6;
constexpr int max_substitutions = 32;

std::size_t name_size(std::string_view text) {
  return std::ranges::find_if_not(text, is_name_part) - text.begin();
}

bool ends_word(char c) {
  // Most characters come after all of these, and are spared the search.
  return (c <= '>' || c == '|') && std::string_view(" \t\r\n;&|()<>\0", 12).find(c) != npos;
}

bool is_shell(std::string_view word) {
  return is_one_of(base_name(word), {"bash", "sh", "zsh", "dash", "ash", "ksh"});
}

/// What the readers of one text, and of the shells within it, share.
struct SharedState {
  Variables& variables;
  std::size_t bytes_to_expand;  ///< `A=$A$A` would otherwise double at every turn.
  Script script = {};
};

void add_command(Command words, bool has_input, SharedState& shared, int shells);

class Reader {
 public:
  Reader(std::string_view text, SharedState& shared, int shells)
      : text_(text), shared_(shared), shells_(shells) {}

  /// Reads commands to the end, or through `closer`.
  void read_commands(char closer = '\0') {
    Line line;
    int open_parentheses = 0;
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c != '\0' && c == closer && (c != ')' || open_parentheses == 0)) break;
      if (c == '(' || c == ')') open_parentheses += c == '(' ? 1 : -1;
      read_token(line, closer);
    }
    end_line(line);
    take(closer);
  }

 private:
  struct HereDocument {
    std::size_t command = 0;
    std::string end;
    bool is_quoted = false;
  };

  /// The commands of one line. They are whole only once their here-documents have been read.
  struct Line {
    std::vector<Command> commands{1};
    std::vector<HereDocument> documents;
  };

  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

  bool take(char c) { return take(std::string_view(&c, 1)); }
  bool take(std::string_view mark) {
    const bool found = rest().starts_with(mark);
    if (found) at_ += mark.size();
    return found;
  }

  /// The text before the next `end`, which is passed too.
  std::string_view take_until(char end) {
    const std::string_view taken = rest().substr(0, rest().find(end));
    at_ += taken.size();
    take(end);
    return taken;
  }

  void read_token(Line& line, char closer) {
    Command& words = line.commands.back();
    if (take(' ') || take('\t') || take('\r') || take("\\\n") || take("<<<") || take(">&")) return;
    if (take('\0')) return;
    if (take('\n')) return end_line(line);
    if (peek() == '#') {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else if (take("<<")) {
      read_document_mark(line);
    } else if (take("()")) {
      if (!words.empty()) shared_.script.functions.push_back(words.back());
      words.clear();
    } else if (take(';') || take('&') || take('|') || take('(') || take(')')) {
      if (!words.empty()) line.commands.emplace_back();
    } else if (!take('<') && !take('>')) {
      add_word(words, closer);
    }
  }

  void add_word(Command& words, char closer) {
    const std::size_t name = name_size(rest());
    const bool assigns = words.empty() && name > 0 && rest().substr(name).starts_with('=');
    std::string word = read_word(closer);
    if (assigns) {
      shared_.variables[word.substr(0, name)] = word.substr(name + 1);
    } else if (words.size() == 1 && words.front() == "function") {
      shared_.script.functions.push_back(std::move(word));
      words.clear();
    } else if (!words.empty() || !is_keyword(word)) {
      words.push_back(std::move(word));
    }
  }

  /// Whether a first word only leads up to the command.
  bool is_keyword(std::string_view word) {
    if (is_one_of(word, {"for", "while", "until", "xargs"})) shared_.script.loops = true;
    return is_one_of(word, {"if", "then", "else", "elif", "fi", "do", "done", "while", "until", "{",
                            "}", "!", "time", "export", "local", "readonly"});
  }

  std::string read_word(char closer) {
    std::string word;
    do {
      const char c = text_[at_++];
      if (c == '\'') {
        word += take_until('\'');
      } else if (c == '"') {
        read_expanding(word, /*in_quotes=*/true);
      } else if (c == '\\') {
        if (!take('\n') && at_ < text_.size()) word += text_[at_++];
      } else if (c == '$' && take('\'')) {
        read_escaped(word);
      } else {
        add_or_expand(c, word);
      }
    } while (peek() != closer && !ends_word(peek()));
    return word;
  }

  /// The inside of double quotes, or a here-document whose end is not quoted.
  void read_expanding(std::string& word, bool in_quotes) {
    while (at_ < text_.size() && !(in_quotes && take('"'))) {
      const char c = text_[at_++];
      const char next = peek();
      if (c != '\\') {
        add_or_expand(c, word);
      } else if (next == '$' || next == '`' || next == '\\' || (next == '"' && in_quotes)) {
        word += text_[at_++];
      } else if (!take('\n')) {
        word += c;
      }
    }
  }

  /// The inside of `$'…'`.
  void read_escaped(std::string& word) {
    while (at_ < text_.size() && !take('\'')) {
      if (take("\\n") || take("\\t")) {
        word += text_[at_ - 1] == 'n' ? '\n' : '\t';
        continue;
      }
      if (rest().starts_with("\\\\") || rest().starts_with("\\'") || rest().starts_with("\\\"")) {
        ++at_;
      }
      word += text_[at_++];
    }
  }

  void add_or_expand(char c, std::string& word) {
    if (c == '`' || (c == '$' && take('('))) {
      word += substitute(c == '`' ? '`' : ')');
    } else if (c == '$' && take('{')) {
      word += value_of(take_until('}'));
    } else if (const std::size_t size = c == '$' ? name_size(rest()) : 0; size > 0) {
      word += value_of(rest().substr(0, size));
      at_ += size;
    } else {
      word += c;
    }
  }

  std::string_view value_of(std::string_view name) {
    const auto found = shared_.variables.find(name);
    if (found == shared_.variables.end() || found->second.size() > shared_.bytes_to_expand) {
      return json::gap_mark;
    }
    shared_.bytes_to_expand -= found->second.size();
    return found->second;
  }

  std::string_view substitute(char closer) {
    if (substitutions_ == max_substitutions) return json::gap_mark;
    ++substitutions_;
    read_commands(closer);
    --substitutions_;
    return json::gap_mark;
  }

  void read_document_mark(Line& line) {
    take('-');
    while (take(' ') || take('\t')) continue;
    if (at_ == text_.size()) return;
    const std::size_t start = at_;
    std::string end = read_word('\0');
    const bool is_quoted = at_ - start != end.size();
    line.documents.push_back({line.commands.size() - 1, std::move(end), is_quoted});
  }

  std::string read_document(const HereDocument& document) {
    const std::size_t start = at_;
    std::size_t end = at_;
    for (; at_ < text_.size(); end = at_) {
      std::string_view line = take_until('\n');
      line.remove_prefix(std::min(line.find_first_not_of('\t'), line.size()));
      if (line.ends_with('\r')) line.remove_suffix(1);
      if (line == document.end) break;
    }
    const std::string_view body = text_.substr(start, end - start);
    if (document.is_quoted || shells_ == max_shells) return std::string(body);
    std::string expanded;
    Reader(body, shared_, shells_ + 1).read_expanding(expanded, /*in_quotes=*/false);
    return expanded;
  }

  void end_line(Line& line) {
    std::vector<bool> has_input(line.commands.size());
    for (const HereDocument& document : line.documents) {
      line.commands[document.command].push_back(read_document(document));
      has_input[document.command] = true;
    }
    for (std::size_t i = 0; i < line.commands.size(); ++i) {
      add_command(std::move(line.commands[i]), has_input[i], shared_, shells_);
    }
    line = {};
  }

  std::string_view text_;
  SharedState& shared_;
  int shells_;
  int substitutions_ = 0;
  std::size_t at_ = 0;
};

/// The text that a command hands to another shell, if it does.
std::optional<std::string_view> inner_text(const Command& words, bool has_input) {
  if (words.front() == "eval" && words.size() == 2) return words.back();
  const auto shell = std::ranges::find_if(words, is_shell);
  for (auto word = shell; word != words.end() && word + 1 != words.end(); ++word) {
    const bool is_flag = word->starts_with('-') && !word->starts_with("--");
    if (is_flag && word->find('c') != npos) return *(word + 1);
  }
  if (has_input && is_shell(program_of(words))) return words.back();
  return std::nullopt;
}

void add_command(Command words, bool has_input, SharedState& shared, int shells) {
  if (words.empty()) return;
  if (const auto inner = inner_text(words, has_input); inner && shells < max_shells) {
    return Reader(*inner, shared, shells + 1).read_commands();
  }
  shared.script.commands.push_back(std::move(words));
}

std::size_t expansion_allowed_for(std::size_t bytes, Growth growth) {
  return growth == Growth::ample ? 16 * bytes + 4096 : bytes;
}

}  // namespace

Script read(std::string_view text, Variables& variables, Growth growth) {
  SharedState shared{variables, expansion_allowed_for(text.size(), growth)};
  Reader(text, shared, 0).read_commands();
  return std::move(shared.script);
}

Script read(Command words, Variables& variables, Growth growth) {
  SharedState shared{variables,
                     expansion_allowed_for(words.empty() ? 0 : words.back().size(), growth)};
  add_command(std::move(words), /*has_input=*/false, shared, 0);
  return std::move(shared.script);
}

std::string_view program_of(const Command& command) {
  for (const std::string& word : command) {
    const bool leads_up = is_one_of(word, {"sudo", "env", "timeout", "command", "exec", "nohup"}) ||
                          word.starts_with('-') || contains(word, "=") ||
                          (!word.empty() && absl::ascii_isdigit(word.front()));
    if (!leads_up) return base_name(word);
  }
  return {};
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace beamcheck::shell
