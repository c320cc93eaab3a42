#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "replay/text/record.hpp"
#include "replay/text/text_input.hpp"

namespace beamcheck::json {

/// The part of a stream that has been read but not yet consumed ("passed"), and its place in the
/// file.
class Window {
 public:
  explicit Window(io::TextInput input) : input_(std::move(input)) {}

  /// Valid until the window is extended.
  [[nodiscard]] std::string_view text() const { return std::string_view(buffer_).substr(start_); }
  [[nodiscard]] Place place() const { return place_; }
  [[nodiscard]] std::size_t bytes_passed() const { return dropped_ + start_; }
  [[nodiscard]] bool gzipped() const { return input_.gzipped(); }

  /// Reads more, or returns false at the end or at a fault.
  bool extend();

  /// Extends the text to `size` bytes, or returns false if the stream ends first.
  bool holds(std::size_t size) {
    while (text().size() < size) {
      if (!extend()) return false;
    }
    return true;
  }

  bool starts_with(std::string_view prefix);

  /// The size of the first line. The search stops at the stream's end, or a little past `limit`.
  std::size_t line_size(std::size_t limit);

  void pass(std::size_t size);

  /// `pass`, for bytes known to be one line and its end.
  void pass_line(std::size_t size) {
    start_ += size;
    place_ = {place_.line + 1, 1};
  }

  /// Passes a byte order mark, which takes no column.
  bool pass_byte_order_mark();

  /// Passes everything up to the end of the next `mark`, in bounded memory. False if there is none.
  bool pass_through(std::string_view mark);

  /// The error that ended the stream early, if it has been reached and not yet taken.
  [[nodiscard]] const std::optional<std::string>& fault() const { return fault_; }
  std::optional<std::string> take_fault() { return std::exchange(fault_, std::nullopt); }

 private:
  void drop_passed_text();

  io::TextInput input_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t dropped_ = 0;
  Place place_;
  bool ended_ = false;
  std::optional<std::string> fault_;
};

}  // namespace beamcheck::json
