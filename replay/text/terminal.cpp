#include "replay/text/terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "replay/text/utf8.hpp"

namespace beamcheck::io {
namespace {

using namespace std::chrono_literals;

constexpr auto progress_delay = 1s;
constexpr auto progress_interval = 200ms;
constexpr const char* erase_line = "\r\x1b[K";

std::string byte_escapes(std::string_view bytes) {
  std::string escapes;
  for (const char byte : bytes) {
    escapes += "\\x" + unicode_escape(static_cast<unsigned char>(byte)).substr(4);
  }
  return escapes;
}

std::string visible(const Character& character, std::string_view bytes) {
  if (is_safe_to_print(character)) return std::string(bytes);
  if (!character.valid) return byte_escapes(bytes);
  switch (character.code) {
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '\t': return "\\t";
    default: return unicode_escape(character.code);
  }
}

/// The `$'…'` form, which alone can spell any byte visibly.
std::string dollar_quoted(std::string_view text) {
  std::string word = "$'";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~' && c != '\'' && c != '\\') {
      word += c;
      continue;
    }
    word += '\\';
    for (const int shift : {6, 3, 0}) word += static_cast<char>('0' + (byte >> shift & 7));
  }
  return word + '\'';
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool understands_escapes() { return environment("TERM") != "dumb"; }

}  // namespace

std::string printable(std::string_view text) { return excerpt(text, std::string::npos); }

std::string excerpt(std::string_view text, std::size_t limit) {
  std::string shown;
  while (!text.empty()) {
    const auto character = first_character(text);
    const auto piece = visible(character, text.substr(0, character.size));
    if (shown.size() + piece.size() > limit) return shown + "…";
    shown += piece;
    text.remove_prefix(character.size);
  }
  return shown;
}

std::string shortened_name(std::string_view name, std::size_t limit) {
  std::string shown = printable(name);
  if (shown.size() <= limit) return shown;
  const auto tail = std::find_if_not(shown.end() - static_cast<std::ptrdiff_t>(limit / 2),
                                     shown.end(), is_continuation);
  return excerpt(shown, limit / 2).append(tail, shown.end());
}

std::string shell_word(std::string_view text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(text);
  }
  if (printable(text) != text) return dollar_quoted(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + '\'';
}

std::string path_word(const std::string& path) {
  return shell_word(path != "-" && path.starts_with('-') ? "./" + path : path);
}

Palette::Palette(bool is_terminal)
    : enabled_(is_terminal && environment("NO_COLOR").empty() && understands_escapes()) {}

std::string Palette::paint(Colour colour, std::string_view text) const {
  if (!enabled_) return std::string(text);
  constexpr std::array codes{"\x1b[31m", "\x1b[32m", "\x1b[33m", "\x1b[36m", "\x1b[2m", "\x1b[1m"};
  return std::string(codes[static_cast<std::size_t>(colour)]).append(text).append("\x1b[0m");
}

Progress::Progress()
    : enabled_(::isatty(STDERR_FILENO) == 1 && understands_escapes()),
      next_draw_(std::chrono::steady_clock::now() + progress_delay) {}

Progress::~Progress() { clear(); }

void Progress::advance(std::size_t transcripts, std::size_t bytes) {
  if (!enabled_) return;
  transcripts_ += transcripts;
  bytes_ += bytes;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + progress_interval;
  drawn_ = true;
  std::fprintf(stderr, "%s%zu done, %zu MB", erase_line, transcripts_, bytes_ / 1'000'000);
}

void Progress::clear() {
  if (std::exchange(drawn_, false)) std::fputs(erase_line, stderr);
}

}  // namespace beamcheck::io
