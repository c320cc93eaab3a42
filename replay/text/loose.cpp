#include "replay/text/loose.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <optional>

#include "replay/text/lexer.hpp"
#include "replay/text/mend.hpp"
#include "replay/text/text.hpp"
#include "replay/text/utf8.hpp"

namespace beamcheck::json {
namespace {

constexpr int max_loose_depth = 64;
constexpr std::size_t longest_key = 64;

bool is_plain(char c) { return !is_quote(c) && c != '\\' && static_cast<unsigned char>(c) >= ' '; }

/// A literal of any of the languages, in JSON's spelling; empty if the word is none.
std::string_view as_literal(std::string_view word) {
  if (word == "true" || word == "True") return "true";
  if (word == "false" || word == "False") return "false";
  if (word == "null" || word == "None" || word == "undefined") return "null";
  if (word == "NaN" || word == "nan") return "NaN";
  return is_number(word) ? word : std::string_view();
}

/// Python's `repr` of a string doubles each backslash, and JSON had doubled it already.
bool is_escaped_twice(std::string_view quoted) {
  bool any = false;
  for (auto at = quoted.find('\\'); at != npos; at = quoted.find('\\', at)) {
    const std::size_t end = std::min(quoted.find_first_not_of('\\', at), quoted.size());
    if ((end - at) % 4 == 2) return false;
    any = true;
    at = end;
  }
  return any;
}

class LooseReader {
 public:
  LooseReader(std::string_view text, TextKind kind) : text_(text), kind_(kind) {}

  std::vector<LooseObject> read() {
    std::vector<LooseObject> found;
    const std::string_view starts = kind_ == TextKind::output ? "{\"'" : "{";
    while ((at_ = text_.find_first_of(starts, at_)) != npos) {
      const std::size_t start = at_;
      if (auto object = try_here()) found.push_back(std::move(*object));
      at_ = std::max(at_, start + 1);
    }
    return found;
  }

 private:
  std::optional<LooseObject> try_here() {
    out_.clear();
    LooseObject object;
    if (opens_object()) {
      object.is_cut = !read_value(0);
    } else if (opens_quoted_object()) {
      object.is_cut = !read_string();
    } else if (is_orphan_member()) {
      object.lacks_start = true;
      read_members(0);
      object.is_cut = true;
    } else {
      return std::nullopt;
    }
    object.json = std::move(out_);
    return object;
  }

  [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }

  /// Braces are mirrors too, so only one with a key after it opens an object.
  bool opens_object() {
    if (peek() != '{') return false;
    const std::size_t start = at_++;
    skip_space();
    const bool opens = is_at_key(kind_ == TextKind::source ? ":," : ":");
    at_ = start;
    return opens;
  }

  bool is_at_key(std::string_view marks_after) {
    const std::size_t start = at_;
    const char quote = is_quote(peek()) ? text_[at_++] : '\0';
    const std::size_t name = at_;
    while (at_ - name < longest_key && (is_name_part(peek()) || (quote != 0 && peek() == '-'))) {
      ++at_;
    }
    bool is_key = at_ > name && (quote == 0 || peek() == quote);
    if (is_key && quote != 0) ++at_;
    if (is_key) skip_space();
    is_key = is_key && peek() != '\0' && marks_after.find(peek()) != npos;
    at_ = start;
    return is_key;
  }

  /// As in `Result: "{\"ok\": true}"`, or `TextContent(text='{"orientation": "\\\\"}')`.
  bool opens_quoted_object() {
    if (rest().starts_with(R"("{\)")) return true;
    if (at_ < plain_until_ || !rest().starts_with("'{")) return false;
    const std::size_t start = at_;
    read_string();
    const bool is_escaped = is_escaped_twice(text_.substr(start, at_ - start));
    if (!is_escaped) plain_until_ = at_ - 1;
    out_.clear();
    at_ = start;
    return is_escaped;
  }

  bool is_orphan_member() {
    if (!is_quote(peek()) || !is_at_key(":")) return false;
    const std::size_t before = at_ == 0 ? npos : text_.find_last_not_of(" \t", at_ - 1);
    return before == npos || text_[before] == ',' || text_[before] == '\n';
  }

  /// Passes colours too, and the numbers that a file viewer puts in front of lines.
  void skip_space() {
    for (;;) {
      if (peek() == '\n') {
        ++at_;
        skip_line_number();
      } else if (is_space(peek())) {
        ++at_;
      } else if (rest().starts_with("\x1b[")) {
        at_ = std::min(text_.find_first_not_of("0123456789;", at_ + 2), text_.size());
        if (absl::ascii_isalpha(peek())) ++at_;
      } else {
        return;
      }
    }
  }

  char next_mark() {
    skip_space();
    return peek();
  }

  void skip_line_number() {
    const std::size_t digits = text_.find_first_not_of(' ', at_);
    const std::size_t end = text_.find_first_not_of("0123456789", digits);
    if (end == npos || end == digits) return;
    for (const std::string_view mark : {"\t", "→"}) {
      if (text_.substr(end).starts_with(mark)) at_ = end + mark.size();
    }
  }

  void write_gap() { out_.append("\"").append(gap_mark).append("\""); }

  // Each of these writes valid JSON, and returns false if the text broke off.

  bool read_value(int depth) {
    skip_space();
    const char first = peek();
    if (is_quote(first)) return read_string();
    if ((first == '{' || first == '[') && depth < max_loose_depth) {
      ++at_;
      return first == '{' ? read_members(depth) : read_items(depth);
    }
    const std::size_t start = at_;
    while (is_name_part(peek()) || peek() == '-' || peek() == '+' || peek() == '.') ++at_;
    const std::string_view literal = as_literal(text_.substr(start, at_ - start));
    out_ += literal;
    if (!literal.empty()) return true;
    if (kind_ == TextKind::source) return read_expression(depth);
    write_gap();
    return false;
  }

  /// A value and the comma after it. One that runs into anything else is not known to be whole.
  bool read_item(int depth, char closer) {
    const std::size_t start = out_.size();
    if (!read_value(depth + 1)) return false;
    const bool ends_line = peek() == '\n' || at_ == text_.size();
    skip_space();
    if (peek() != ',' && peek() != closer) {
      const char last = out_.back();
      const bool is_whole = last == '}' || last == ']' || last == 'e' || (last == '"' && ends_line);
      if (kind_ == TextKind::output && is_whole) return false;
      out_.resize(start);
      if (kind_ == TextKind::output) write_gap();
      if (kind_ == TextKind::output || !read_expression(depth + 1)) return false;
    }
    if (peek() != ',') return peek() == closer;
    ++at_;
    return true;
  }

  bool read_members(int depth) {
    out_ += '{';
    bool is_whole = true;
    while (is_whole && next_mark() != '}') is_whole = read_member(depth);
    if (!is_whole) out_.append("\"").append(gap_mark).append("\":true,");
    return close(is_whole, '}');
  }

  bool read_member(int depth) {
    const std::size_t start = out_.size();
    const bool has_key = read_key();
    skip_space();
    const bool is_shorthand = kind_ == TextKind::source && (peek() == ',' || peek() == '}');
    if (!has_key || (peek() != ':' && !is_shorthand)) {
      out_.resize(start);
      return false;
    }
    if (!is_shorthand) ++at_;
    out_ += ':';
    const bool is_whole = read_item(depth, '}');
    out_ += ',';
    return is_whole;
  }

  bool read_key() {
    if (is_quote(peek())) return read_string();
    const std::size_t start = at_;
    while (is_name_part(peek())) ++at_;
    out_.append("\"").append(text_.substr(start, at_ - start)).append("\"");
    return at_ > start;
  }

  bool read_items(int depth) {
    out_ += '[';
    bool is_whole = true;
    while (is_whole && next_mark() != ']') {
      is_whole = read_item(depth, ']');
      out_ += ',';
    }
    if (!is_whole) write_gap();
    return close(is_whole, ']');
  }

  bool close(bool is_whole, char closer) {
    if (out_.back() == ',') out_.pop_back();
    out_ += closer;
    if (is_whole) ++at_;
    return is_whole;
  }

  bool read_string() {
    const char quote = text_[at_++];
    out_ += '"';
    while (at_ < text_.size() && peek() != quote && peek() != '\n') {
      const char c = text_[at_++];
      if (c == '\\') {
        read_escape();
      } else if (c == '"' || static_cast<unsigned char>(c) < ' ') {
        out_ += io::unicode_escape(static_cast<char32_t>(c));
      } else {
        const std::size_t start = at_ - 1;
        while (is_plain(peek())) ++at_;
        out_ += text_.substr(start, at_ - start);
      }
    }
    const bool is_whole = peek() == quote;
    if (is_whole) ++at_;
    out_.append(is_whole ? "" : gap_mark).push_back('"');
    return is_whole;
  }

  void read_escape() {
    const char c = peek();
    const std::size_t digits = c == 'u' ? 4 : 2;
    const std::string_view code = rest().substr(std::min<std::size_t>(1, rest().size()), digits);
    if ((c == 'u' || c == 'x') && code.size() == digits &&
        std::ranges::all_of(code, absl::ascii_isxdigit)) {
      out_.append(c == 'u' ? "\\u" : "\\u00").append(code);
      at_ += 1 + digits;
    } else if (c != '\0' && std::string_view("\"'\\/bfnrt").find(c) != npos) {
      out_.append(c == '\'' ? "" : "\\").push_back(text_[at_++]);
    } else {
      out_ += gap_mark;  // A backslash has been lost, so the string is not as it was sent.
    }
  }

  /// Passes an expression. Its value is the first object in it, as in `json.dumps({…})`, or a gap.
  bool read_expression(int depth) {
    const std::size_t start = out_.size();
    bool is_whole = true;
    for (int brackets = 0; is_whole;) {
      const char c = peek();
      const bool closes = c == ')' || c == ']' || c == '}';
      if (brackets == 0 && (c == ',' || closes)) break;
      if (out_.size() == start && depth < max_loose_depth && opens_object()) {
        is_whole = read_value(depth);
      } else if (is_quote(c)) {
        const std::size_t written = out_.size();
        read_string();
        out_.resize(written);
      } else if ((is_whole = at_ < text_.size())) {
        brackets += (c == '(' || c == '[' || c == '{' ? 1 : 0) - (closes ? 1 : 0);
        ++at_;
      }
    }
    if (out_.size() == start) write_gap();
    return is_whole;
  }

  std::string_view text_;
  TextKind kind_;
  std::size_t at_ = 0;
  std::size_t plain_until_ = 0;  ///< Each `\'{` in a string would otherwise read the rest again.
  std::string out_;
};

}  // namespace

std::vector<LooseObject> find_objects(std::string_view text, TextKind kind) {
  return LooseReader(text, kind).read();
}

bool has_words_of_a_gap(std::string_view text) {
  const auto holds = [&](std::string_view part) { return contains(text, part); };
  if (holds(gap_mark)) return true;
  // A lone word such as `truncated` is a key of somebody's own.
  if (text.find_first_of(" [<") == npos) return false;
  constexpr std::array<std::string_view, 7> words{"runcat", "RUNCAT", "mitted", "elided",
                                                  "[cut]",  "[...]",  "snip"};
  return std::ranges::any_of(words, holds);
}

}  // namespace beamcheck::json
