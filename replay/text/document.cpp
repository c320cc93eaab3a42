#include "replay/text/document.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>
#include "replay/text/lexer.hpp"
#include "replay/text/text.hpp"
#include "replay/text/utf8.hpp"

namespace beamcheck::json {
namespace {

using Kind = Token::Kind;

/// Holds JSON text that must be written back unchanged.
Document verbatim_node(std::string_view text) {
  return Document::binary(std::vector<std::uint8_t>(text.begin(), text.end()));
}

std::string with_controls_escaped(std::string_view spelling) {
  std::string safe;
  while (!spelling.empty()) {
    const auto character = io::first_character(spelling);
    const bool is_control = character.valid && !io::is_safe_to_print(character);
    safe += is_control ? io::unicode_escape(character.code) : spelling.substr(0, character.size);
    spelling.remove_prefix(character.size);
  }
  return safe;
}

Document read_word(std::string_view word) {
  if (word == "null") return nullptr;
  if (word == "true" || word == "false") return word == "true";
  if (const auto value = whole_number<std::uint64_t>(word)) return *value;
  if (const auto value = whole_number<std::int64_t>(word); value && word != "-0") return *value;
  Document real = std::strtod(std::string(word).c_str(), nullptr);
  return write(real) == word ? real : verbatim_node(word);
}

Document read_value(Lexer& lexer, const Token& first);

Document read_array(Lexer& lexer) {
  auto array = Document::array();
  for (auto item = lexer.next_item(); !ends_items(item); item = lexer.next_item()) {
    array.push_back(read_value(lexer, item));
  }
  return array;
}

// The object's own `emplace` would search for each key, and its growth would copy each value.
Document read_object(Lexer& lexer) {
  std::vector<std::pair<std::string, Document>> members;
  for (auto key = lexer.next_item(); key.kind == Kind::string; key = lexer.next_item()) {
    members.emplace_back(unquote(key.text), read_value(lexer, lexer.next_item()));
  }
  return Document::object_t(std::make_move_iterator(members.begin()),
                            std::make_move_iterator(members.end()));
}

Document read_value(Lexer& lexer, const Token& first) {
  if (first.kind == Kind::open) return first.text == "{" ? read_object(lexer) : read_array(lexer);
  if (first.kind != Kind::string) return read_word(first.text);
  if (find_lone_surrogate(first.text) != std::string_view::npos)
    return verbatim_node(with_controls_escaped(first.text));
  return unquote(first.text);
}

constexpr std::size_t line_width = 100;
constexpr std::size_t indent_width = 2;

/// A key cannot be a binary node, so `read_verbatim` keeps its lone surrogates in the string.
enum class Surrogates : std::uint8_t { replace, escape };

void write_ascii(std::string& out, char c) {
  constexpr std::string_view specials = "\"\\\b\f\n\r\t";
  if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
    out += c;
  } else if (const auto at = specials.find(c); at != std::string_view::npos) {
    out += '\\';
    out += "\"\\bfnrt"[at];
  } else {
    out += io::unicode_escape(static_cast<char32_t>(c));
  }
}

void write_string(std::string& out, std::string_view text, Surrogates surrogates) {
  out += '"';
  const auto needs_care = [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; };
  const std::string_view plain(text.begin(), std::ranges::find_if(text, needs_care));
  out += plain;
  text.remove_prefix(plain.size());
  while (!text.empty()) {
    const auto character = io::first_character(text);
    if (character.code < 0x80) {
      write_ascii(out, text.front());
    } else if (io::is_safe_to_print(character)) {
      out += text.substr(0, character.size);
    } else if (character.valid ||
               (io::is_surrogate(character.code) && surrogates == Surrogates::escape)) {
      out += io::unicode_escape(character.code);
    } else {
      io::append_utf8(out, io::replacement_character);
    }
    text.remove_prefix(character.size);
  }
  out += '"';
}

// `dump` sets up a whole serialiser, which is too slow for the common scalars.
void write_scalar(std::string& out, const Document& value) {
  using Type = Document::value_t;
  switch (value.type()) {
    case Type::string:
      write_string(out, value.get_ref<const std::string&>(), Surrogates::replace);
      break;
    case Type::binary: out.append(value.get_binary().begin(), value.get_binary().end()); break;
    case Type::boolean: out += value.get<bool>() ? "true" : "false"; break;
    case Type::number_integer: out += std::to_string(value.get<std::int64_t>()); break;
    case Type::number_unsigned: out += std::to_string(value.get<std::uint64_t>()); break;
    default: out += value.dump();
  }
}

/// An element of an array, or a member of an object.
using Item = Document::const_iterator;

bool is_board(const Document& container, const Item& item) {
  return container.is_object() && (item.key() == "board" || item.key() == "grid") &&
         item->is_array() && item->size() >= 2 &&
         std::all_of(item->begin(), item->end(), [](const auto& row) { return row.is_string(); });
}

class Writer {
 public:
  explicit Writer(Layout layout) : layout_(layout) {}

  std::string write(const Document& document) && {
    if (layout_ == Layout::line) {
      write_flat(document, std::string::npos);
    } else {
      write_fitted(document, 0);
    }
    return std::move(out_);
  }

 private:
  void write_mark(char mark) {
    out_ += mark;
    if (layout_ == Layout::diff) out_ += ' ';
  }

  void write_key(const Document& container, const Item& item) {
    if (!container.is_object()) return;
    write_string(out_, item.key(), Surrogates::escape);
    write_mark(':');
  }

  /// Writes on one line. Gives up at a board that needs its rows, or once `out_` passes `limit`.
  bool write_flat(const Document& value, std::size_t limit) {
    if (!value.is_structured()) {
      write_scalar(out_, value);
      return out_.size() <= limit;
    }
    out_ += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
      if (item != value.begin()) write_mark(',');
      write_key(value, item);
      if (layout_ == Layout::diff && is_board(value, item)) return false;
      if (out_.size() > limit || !write_flat(*item, limit)) return false;
    }
    out_ += value.is_object() ? '}' : ']';
    return out_.size() <= limit;
  }

  /// Leaves room for a comma.
  [[nodiscard]] std::size_t line_limit() const { return line_start_ + line_width - 1; }

  void write_fitted(const Document& value, std::size_t depth) {
    const auto start = out_.size();
    if (write_flat(value, line_limit()) || !value.is_structured() || value.empty()) return;
    out_.resize(start);
    write_multiline(value, depth, depth > 0);
  }

  void write_multiline(const Document& container, std::size_t depth, bool scalars_share_lines) {
    out_ += container.is_object() ? '{' : '[';
    bool line_is_open = false;
    for (auto item = container.begin(); item != container.end(); ++item) {
      if (item != container.begin()) out_ += ',';
      const bool shares = scalars_share_lines && !item->is_structured();
      if (!(shares && line_is_open && add_to_line(container, item))) {
        write_on_new_line(container, item, depth + 1);
      }
      line_is_open = shares;
    }
    start_line(depth);
    out_ += container.is_object() ? '}' : ']';
  }

  bool add_to_line(const Document& container, const Item& item) {
    const auto start = out_.size();
    out_ += ' ';
    write_key(container, item);
    if (write_flat(*item, line_limit())) return true;
    out_.resize(start);
    return false;
  }

  void write_on_new_line(const Document& container, const Item& item, std::size_t depth) {
    start_line(depth);
    write_key(container, item);
    if (is_board(container, item)) {
      write_multiline(*item, depth, false);
    } else {
      write_fitted(*item, depth);
    }
  }

  void start_line(std::size_t depth) {
    out_ += '\n';
    line_start_ = out_.size();
    out_.append(depth * indent_width, ' ');
  }

  Layout layout_;
  std::string out_;
  std::size_t line_start_ = 0;
};

}  // namespace

Document read_verbatim(std::string_view text) {
  Lexer lexer(text);
  return read_value(lexer, lexer.next());
}

bool has_comment(std::string_view text) {
  Lexer lexer(text);
  auto token = lexer.next_or_comment();
  while (token.kind != Kind::comment && token.kind != Kind::end) token = lexer.next_or_comment();
  return token.kind == Kind::comment;
}

std::string write(const Document& document, Layout layout) {
  return Writer(layout).write(document);
}

}  // namespace beamcheck::json
