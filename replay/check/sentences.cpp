#include "replay/check/sentences.hpp"

#include <algorithm>
#include <utility>

#include "replay/text/text.hpp"
#include "replay/text/utf8.hpp"

namespace beamcheck::english {
namespace {

constexpr std::string_view blanks = " \t\r";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

bool is_among(char32_t code, std::u32string_view codes) { return codes.find(code) != codes.npos; }

bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

bool is_letter_or_digit(char32_t code) {
  return code < 0x80 ? absl::ascii_isalnum(static_cast<unsigned char>(code))
                     : code >= 0xC0 && code < 0x2000;
}

/// Emoji and bullets, which part phrases as a comma does.
bool is_emoji_or_bullet(char32_t code) {
  return code >= 0x1F000 || (code >= 0x2300 && code < 0x2C00) || is_among(code, U"•·");
}

/// The mark that ends a quotation, if `code` begins one.
char32_t closing_quote(char32_t code) {
  constexpr std::u32string_view opening = U"\"“„«‘'`";
  constexpr std::u32string_view closing = U"\"”“»’'`";
  const std::size_t index = opening.find(code);
  return index == opening.npos ? 0 : closing[index];
}

/// Without its bullet or number.
std::string_view list_item(std::string_view line) {
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const std::string_view mark = line.substr(digits, 2);
  const bool is_item =
      digits > 0 ? is_one_of(mark, {". ", ") "}) : is_one_of(mark, {"- ", "* ", "+ "});
  return is_item ? trimmed(line.substr(digits + 2)) : line;
}

class SentenceSplitter {
 public:
  /// Sentences that begin in the first `unread` bytes are left out.
  void add_line(std::string_view whole, std::size_t unread) {
    const std::string_view line = trimmed(whole);
    if (line.starts_with("```") || line.starts_with("~~~")) {
      is_fenced_ = !is_fenced_;
    } else if (line.empty()) {
      follows_blank_ = true;
    } else if (!is_fenced_ && !line.starts_with('>')) {
      const std::size_t start = unread == 0 ? 0 : line.find(". ", unread);
      if (start != line.npos) add_prose(line.substr(start));
    }
  }

  std::vector<Sentence> take() { return std::move(sentences_); }

 private:
  void add_prose(std::string_view line) {
    if (line.find_first_not_of("|-:= ") == line.npos) return add_rule(line);
    const std::size_t before = sentences_.size();
    line_ = list_item(line);
    const bool is_item = line_.size() < line.size();
    if (is_item && may_be_title_) sentences_.back().role = Sentence::Role::lead_in;
    may_be_title_ = false;
    start_ = at_ = 0;
    previous_ = ' ';
    if (line_.starts_with("[ ]")) deny();
    if (line_.starts_with("[x]") || line_.starts_with("[X]")) at_ = 3;
    while (at_ < line_.size()) {
      if (!read_plain_word()) read_character();
    }
    end_sentence();
    // Only double quotes are trusted to close on a later line.
    if (!is_among(quote_, U"\"”")) quote_ = 0;
    if (sentences_.size() == before) return;
    Sentence& last = sentences_.back();
    const bool is_bold = line.starts_with("**") && line.find("**", 2) == line.size() - 2;
    if (line.substr(0, line.find_last_not_of("*_") + 1).ends_with(':') || is_bold)
      last.role = Sentence::Role::lead_in;
    if (line.starts_with('#') || (is_bold && !line.ends_with(":**")))
      last.role = Sentence::Role::heading;
    may_be_title_ = !is_item && last.role == Sentence::Role::body && is_letter_or_digit(previous_);
  }

  void add_rule(std::string_view line) {
    may_be_title_ = false;
    if (sentences_.empty() || follows_blank_) return;
    sentences_.back().role =
        contains(line, "|") ? Sentence::Role::lead_in : Sentence::Role::heading;
  }

  [[nodiscard]] io::Character character_at(std::size_t at) const {
    if (at >= line_.size()) return {' '};
    const auto byte = static_cast<unsigned char>(line_[at]);
    return byte < 0x80 ? io::Character{byte} : io::first_character(line_.substr(at));
  }

  /// Most of a text is ASCII words with a space after them, which need no look at their neighbours.
  bool read_plain_word() {
    if (quote_ != 0) return false;
    const std::size_t start = at_;
    for (; at_ < line_.size() && absl::ascii_isalnum(line_[at_]); ++at_)
      word_ += absl::ascii_tolower(line_[at_]);
    if (at_ < line_.size() && line_[at_] == ' ') {
      end_word();
      ++at_;
    }
    if (at_ > start) previous_ = static_cast<unsigned char>(line_[at_ - 1]);
    return at_ > start;
  }

  void read_character() {
    const io::Character here = character_at(at_);
    const std::string_view bytes = line_.substr(at_, here.size);
    at_ += here.size;
    const char32_t next = character_at(at_).code;
    const bool is_apostrophe =
        is_among(here.code, U"'’") && is_letter_or_digit(previous_) && is_letter_or_digit(next);
    if (quote_ != 0) {
      if (here.code == quote_ && !is_apostrophe) quote_ = 0;
    } else if (is_apostrophe) {
      word_ += '\'';
    } else if (is_letter_or_digit(here.code)) {
      for (const char byte : bytes) word_ += absl::ascii_tolower(byte);
    } else if (is_digit(previous_) && is_digit(next)) {
      add_word(is_among(here.code, U"-–") ? "to" : here.code == '/' ? "of" : unread_word);
    } else {
      read_mark(here.code, next);
    }
    previous_ = here.code;
  }

  void read_mark(char32_t code, char32_t next) {
    const bool follows_word = is_letter_or_digit(previous_);
    if (is_among(code, U" \t*_#\u00A0\u200D\u202F\uFE0F")) return end_word();
    if (is_among(code, U".!?")) return read_stop(code, next);
    if (is_among(code, U"❌❎✗✘✖☐⬜⏳❓🚫⛔🤞🤔🔴")) return deny();
    if (code == '(' && skip_gloss()) return;
    if (is_among(code, U",;()[]…") || is_emoji_or_bullet(code)) return add_word(",");
    if (code == '-' && follows_word && is_letter_or_digit(next)) return end_word();
    if (is_among(code, U":=|")) return add_word(":");
    if (is_among(code, U"—–") || (code == '-' && !is_digit(next))) return add_word("-");
    if (code == '/') return add_word("of");
    if (code == '&') return add_word("and");
    // A number in code style is still a number.
    if (code == '`' && (is_digit(next) || is_digit(previous_))) return end_word();
    if (code == '~' && next == '~') return skip_struck_text();
    add_word(unread_word);
    if (!follows_word) quote_ = closing_quote(code);
  }

  void read_stop(char32_t code, char32_t next) {
    const bool is_short_form = (word_.size() == 1 && !is_digit(previous_)) ||
                               is_one_of(word_, {"vs", "approx", "est", "ca", "ex"});
    if (code == '.' && (next == '.' || previous_ == '.')) return add_word(",");
    if (code == '.' && (is_short_form || is_letter_or_digit(next))) return end_word();
    for (; at_ < line_.size() && contains("!?*", line_.substr(at_, 1)); ++at_) {
      if (line_[at_] == '?') code = '?';
    }
    sentence_.is_question = code == '?';
    end_sentence();
  }

  /// Skips "(lower is better)", which would separate "Score" from its value.
  bool skip_gloss() {
    constexpr std::string_view gloss = "lower is better)";
    if (!line_.substr(at_).starts_with(gloss)) return false;
    at_ += gloss.size();
    end_word();
    return true;
  }

  void skip_struck_text() {
    at_ = std::min(line_.find("~~", at_ + 1), line_.size() - 2) + 2;
    end_word();
  }

  void deny() {
    for (const std::string_view word : {",", "no", ","}) add_word(word);
  }

  void add_word(std::string_view word) {
    end_word();
    sentence_.words.emplace_back(word);
  }

  void end_word() {
    if (!word_.empty()) sentence_.words.push_back(std::exchange(word_, {}));
  }

  void end_sentence() {
    end_word();
    sentence_.written = trimmed(line_.substr(start_, at_ - start_));
    start_ = at_;
    Sentence sentence = std::exchange(sentence_, {});
    if (sentence.words.empty()) return;
    sentence.starts_paragraph = std::exchange(follows_blank_, false);
    sentences_.push_back(std::move(sentence));
  }

  std::vector<Sentence> sentences_;
  bool is_fenced_ = false;
  bool follows_blank_ = false;
  bool may_be_title_ = false;  ///< The last line had no stop, so a list below it is under it.
  char32_t quote_ = 0;         ///< What will close the quotation that is open.

  std::string_view line_;
  std::size_t start_ = 0;  ///< Of the sentence in hand.
  std::size_t at_ = 0;
  char32_t previous_ = ' ';
  Sentence sentence_;
  std::string word_;
};

}  // namespace

std::vector<Sentence> last_sentences(std::string_view text, std::size_t most_bytes) {
  SentenceSplitter splitter;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    splitter.add_line(text.substr(0, end), text.size() - std::min(text.size(), most_bytes));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return splitter.take();
}

}  // namespace beamcheck::english
