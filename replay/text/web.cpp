#include "replay/text/web.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <charconv>
#include <cstddef>

namespace beamcheck::web {
namespace {

/// Reads a timestamp's fields from left to right. absl::ParseTime takes one fixed layout, whereas
/// captures differ in their separators, their decimal mark and whether they give a zone.
class TimeReader {
 public:
  explicit TimeReader(std::string_view text) : rest_(text) {}

  bool skip(std::string_view any_of) {
    const bool found = rest_.find_first_of(any_of) == 0;
    if (found) rest_.remove_prefix(1);
    return found;
  }

  /// Reads exactly `digits` digits, after an optional separator.
  int number(std::string_view separators, int digits) {
    skip(separators);
    int value = 0;
    for (; digits > 0 && at_digit(); --digits) value = value * 10 + take_digit();
    valid_ = valid_ && digits == 0;
    return value;
  }

  std::chrono::microseconds fraction() {
    int micros = 0;
    if (skip(".,")) {
      for (int worth = 100'000; at_digit(); worth /= 10) micros += worth * take_digit();
    }
    return std::chrono::microseconds(micros);
  }

  std::chrono::minutes zone() {
    const int sign = rest_.starts_with('-') ? -1 : 1;
    if (skip("Zz") || !skip("+-")) return {};
    const int hours = number("", 2);
    return std::chrono::minutes(sign * (hours * 60 + (rest_.empty() ? 0 : number(":", 2))));
  }

  [[nodiscard]] bool is_complete() const { return valid_ && rest_.empty(); }

 private:
  [[nodiscard]] bool at_digit() const {
    return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9';
  }

  int take_digit() {
    const int digit = rest_.front() - '0';
    rest_.remove_prefix(1);
    return digit;
  }

  std::string_view rest_;
  bool valid_ = true;
};

/// Leaves a malformed escape as it is. Boost.URL would refuse the whole URL for one, or for a
/// bracket or an accent that a browser left unescaped.
std::string decode_percents(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* const digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      at += 2;
    } else {
      decoded += text[at] == '+' ? ' ' : text[at];
    }
  }
  return decoded;
}

bool is_base64_digit(char c) {
  return absl::ascii_isalnum(static_cast<unsigned char>(c)) || c == '+' || c == '/';
}

}  // namespace

std::optional<Time> parse_time(std::string_view text) {
  namespace chrono = std::chrono;
  TimeReader reader(text);
  const chrono::year_month_day date{chrono::year(reader.number("", 4)),
                                    chrono::month(static_cast<unsigned>(reader.number("-", 2))),
                                    chrono::day(static_cast<unsigned>(reader.number("-", 2)))};
  Time time = chrono::sys_days(date) + chrono::hours(reader.number("Tt ", 2));
  time += chrono::minutes(reader.number(":", 2));
  time += chrono::seconds(reader.number(":", 2));
  time += reader.fraction();
  time -= reader.zone();
  return date.ok() && reader.is_complete() ? std::optional(time) : std::nullopt;
}

std::optional<std::string> decode_base64(std::string_view text) {
  std::string digits(text.substr(0, text.find_last_not_of("= \r\n") + 1));
  absl::StrReplaceAll({{"-", "+"}, {"_", "/"}, {" ", ""}, {"\r", ""}, {"\n", ""}}, &digits);
  // Abseil would skip tabs, and take a dot for padding.
  if (!std::ranges::all_of(digits, is_base64_digit)) return std::nullopt;
  if (digits.size() % 4 == 1) digits.pop_back();  // Six bits are less than a byte.
  std::string bytes;
  if (!absl::Base64Unescape(digits, &bytes)) return std::nullopt;
  return bytes;
}

Query query_of(std::string_view url) {
  Query query;
  url = url.substr(0, url.find('#'));
  for (auto at = url.find('?'); at != std::string_view::npos; at = url.find('&')) {
    url.remove_prefix(at + 1);
    const std::string_view pair = url.substr(0, url.find('&'));
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) continue;
    query.emplace(decode_percents(pair.substr(0, equals)),
                  decode_percents(pair.substr(equals + 1)));
  }
  return query;
}

std::string query_value(std::string_view url, const std::string& key) {
  const Query query = query_of(url);
  const auto [first, end] = query.equal_range(key);
  return first == end ? "" : first->second;
}

}  // namespace beamcheck::web
