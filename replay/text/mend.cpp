#include "replay/text/mend.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "replay/text/lexer.hpp"
#include "replay/text/text.hpp"

namespace beamcheck::json {
namespace {

using Kind = Token::Kind;

bool take_one_of(std::string_view& text, std::string_view characters) {
  if (text.empty() || characters.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

bool take_digits(std::string_view& text) {
  const auto size = text.size();
  while (take_one_of(text, "0123456789")) {
  }
  return text.size() < size;
}

bool is_huge(std::string_view word) {
  if (!is_number(word)) return false;
  if (word.find_first_of(".eE") == std::string_view::npos) {
    return !whole_number<std::int64_t>(word) && !whole_number<std::uint64_t>(word);
  }
  return std::isinf(std::strtod(std::string(word).c_str(), nullptr));
}

void respell(std::string& text, const Token& token, std::string_view spelling) {
  char* start = text.data() + token.offset;
  std::replace_if(
      start, start + token.text.size(), [](char c) { return c != '\n'; }, ' ');
  std::ranges::copy(spelling, start);
}

/// A huge double that is no longer than `word`. A long integer's digits are hashed into it, so that
/// two states which differ only in such a number still differ.
std::string stand_in_for(std::string_view word) {
  constexpr std::size_t long_integer = 20;
  constexpr std::size_t thirteen_digits = 10'000'000'000'000;
  const std::string sign = word.starts_with('-') ? "-" : "";
  if (word.size() < long_integer) return sign + "1e308";
  const std::size_t digits = std::hash<std::string_view>()(word) % thirteen_digits;
  return sign + std::to_string(thirteen_digits + digits) + "e294";
}

void mend_word(std::string& text, const Token& word) {
  if (word.text == "NaN" || word.text == "Infinity" || word.text == "-Infinity") {
    respell(text, word, "0.5");  // Never `null`, which would turn a false claim into no claim.
  } else if (is_huge(word.text)) {
    respell(text, word, stand_in_for(word.text));
  }
}

void mend_string(std::string& text, const Token& string) {
  constexpr std::string_view replacement = "\\ufffd";
  for (auto at = find_lone_surrogate(string.text); at != std::string_view::npos;
       at = find_lone_surrogate(string.text, at + replacement.size())) {
    std::ranges::copy(replacement, text.data() + string.offset + at);
  }
}

bool ends_value(Kind kind) {
  return kind == Kind::close || kind == Kind::string || kind == Kind::word;
}

}  // namespace

bool is_number(std::string_view word) {
  take_one_of(word, "-");
  if (!take_one_of(word, "0") && !take_digits(word)) return false;
  if (take_one_of(word, ".") && !take_digits(word)) return false;
  if (take_one_of(word, "eE")) {
    take_one_of(word, "+-");
    if (!take_digits(word)) return false;
  }
  return word.empty();
}

std::string mend(std::string_view text) {
  std::string mended(text);
  Lexer lexer(text);
  Token previous;
  bool may_be_trailing_comma = false;
  for (auto token = lexer.next_or_comment(); token.kind != Kind::end;
       token = lexer.next_or_comment()) {
    if (token.kind == Kind::comment) {
      respell(mended, token, "");
      continue;
    }
    if (token.kind == Kind::word) mend_word(mended, token);
    if (token.kind == Kind::string) mend_string(mended, token);
    if (token.kind == Kind::close && may_be_trailing_comma) respell(mended, previous, "");
    may_be_trailing_comma = token.kind == Kind::comma && ends_value(previous.kind);
    previous = token;
  }
  return mended;
}

}  // namespace beamcheck::json
