#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace beamcheck::io {

/// Users' text, made safe for one line of a terminal: control characters, bidirectional overrides
/// and bytes that are not UTF-8 become visible escapes.
std::string printable(std::string_view text);

/// `printable`, cut short with an ellipsis past `limit` bytes.
std::string excerpt(std::string_view text, std::size_t limit = 80);

/// `printable`, without its middle if it is past `limit` bytes. Names differ most at their ends.
std::string shortened_name(std::string_view name, std::size_t limit);

/// One word for a POSIX shell, quoted only if it needs to be, and safe to print.
std::string shell_word(std::string_view text);

/// `shell_word` for a path, which a program must not take for an option.
std::string path_word(const std::string& path);

enum class Colour : std::uint8_t { red, green, yellow, cyan, dim, bold };

/// Adds colour to text, or not.
class Palette {
 public:
  Palette() = default;

  /// Colours only for a terminal, and only if `NO_COLOR` and `TERM` allow it.
  explicit Palette(bool is_terminal);

  [[nodiscard]] std::string paint(Colour colour, std::string_view text) const;

 private:
  bool enabled_ = false;
};

/// A status line on standard error, shown only on a terminal and only once a run has become long.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Adds to the totals, and redraws at most a few times a second.
  void advance(std::size_t transcripts, std::size_t bytes);

  /// Erases the status line, so that other output can be written.
  void clear();

 private:
  bool enabled_;
  bool drawn_ = false;
  std::size_t transcripts_ = 0;
  std::size_t bytes_ = 0;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace beamcheck::io
