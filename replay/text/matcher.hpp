#pragma once

#include <cstring>
#include <string_view>

#include "replay/text/text.hpp"

namespace beamcheck::json {

/// Steps through JSON whose spelling is known beforehand, several times as fast as a parser. A
/// failure means only that the text must be parsed, and may leave the matcher anywhere.
///
/// Without the hints, GCC takes the end of a long chain of matches for cold code.
class Matcher {
 public:
  explicit Matcher(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }

  [[gnu::always_inline]] bool take(std::string_view text) {
    if (end_ - at_ < std::ssize(text) || !same_text({at_, text.size()}, text)) [[unlikely]]
      return false;
    at_ += text.size();
    return true;
  }

  /// For text that ends in a comma or a colon, after which Python writes a space.
  [[gnu::always_inline]] bool take_spaced(std::string_view text) {
    if (!take(text)) [[unlikely]]
      return false;
    while (is_at(' ')) [[unlikely]]++ at_;
    return true;
  }

  /// Text inside a string, where each of its backslashes is doubled. No branch depends on them.
  bool take_escaped(std::string_view text) {
    int difference = 0;
    for (const char byte : text) {
      if (end_ - at_ < 2) [[unlikely]]
        return false;
      const int doubled = byte == '\\' ? 1 : 0;
      difference |= (at_[0] ^ byte) | (at_[doubled] ^ byte);
      at_ += 1 + doubled;
    }
    return difference == 0;
  }

  /// An integer, or the start of some other number. What follows is for the caller to match.
  [[gnu::always_inline]] bool take_integer(int& number) {
    constexpr int most_before_a_digit = 99'999'999;
    const bool is_negative = is_at('-');
    if (is_negative) [[unlikely]]
      ++at_;
    if (!is_at_digit()) [[unlikely]]
      return false;
    int size = *at_++ - '0';
    while (is_at_digit() && size > 0 && size <= most_before_a_digit)
      size = 10 * size + (*at_++ - '0');
    number = is_negative ? -size : size;
    return true;
  }

  /// Everything up to the next `mark`, and that too.
  bool take_through(char mark) {
    const std::size_t before = rest().find(mark);
    if (before == std::string_view::npos) return false;
    at_ += before + 1;
    return true;
  }

  /// What has been taken since this matcher was equal to `earlier`.
  [[nodiscard]] std::string_view taken_since(const Matcher& earlier) const {
    return {earlier.at_, at_};
  }

 private:
  [[nodiscard]] bool is_at(char byte) const { return at_ != end_ && *at_ == byte; }
  [[nodiscard]] bool is_at_digit() const { return at_ != end_ && *at_ >= '0' && *at_ <= '9'; }

  const char* at_;
  const char* end_;
};

}  // namespace beamcheck::json
