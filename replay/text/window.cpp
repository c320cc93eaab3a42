#include "replay/text/window.hpp"

#include <algorithm>

#include "replay/text/error.hpp"
#include "replay/text/place.hpp"
#include "replay/text/source.hpp"
#include "replay/text/utf8.hpp"

namespace beamcheck::json {

bool Window::extend() {
  if (ended_) return false;
  // Moving no more than has been passed keeps the total cost linear.
  if (start_ >= text().size()) drop_passed_text();
  // Most records that outgrow a chunk fit in this, which spares the copies of growing by steps.
  if (buffer_.size() >= io::chunk_bytes) buffer_.reserve(std::size_t{2} << 20);
  try {
    ended_ = !input_.read_into(buffer_);
  } catch (const io::Error& error) {
    ended_ = true;
    fault_ = error.what();
  }
  return !ended_;
}

void Window::drop_passed_text() {
  constexpr std::size_t always_kept = std::size_t{4} << 20;
  const bool oversized =
      buffer_.capacity() > always_kept && buffer_.capacity() / 8 > buffer_.size();
  buffer_.erase(0, start_);
  dropped_ += std::exchange(start_, 0);
  if (oversized) buffer_.shrink_to_fit();
}

bool Window::starts_with(std::string_view prefix) {
  return holds(1) && text().front() == prefix.front() && holds(prefix.size()) &&
         text().starts_with(prefix);
}

std::size_t Window::line_size(std::size_t limit) {
  for (std::size_t searched = 0;;) {
    if (const auto end = text().find('\n', searched); end != std::string_view::npos) return end;
    searched = text().size();
    if (searched > limit || !extend()) return searched;
  }
}

void Window::pass(std::size_t size) {
  place_ = place_after(place_, text().substr(0, size));
  start_ += size;
}

bool Window::pass_byte_order_mark() {
  if (!starts_with(io::byte_order_mark)) return false;
  start_ += io::byte_order_mark.size();
  return true;
}

bool Window::pass_through(std::string_view mark) {
  do {
    if (const auto at = text().find(mark); at != std::string_view::npos) {
      pass(at + mark.size());
      return true;
    }
    pass(text().size() - std::min(text().size(), mark.size() - 1));
  } while (extend());
  pass(text().size());
  return false;
}

}  // namespace beamcheck::json
