#include "replay/text/place.hpp"

#include "replay/text/utf8.hpp"
#include "replay/text/vectorised.hpp"

namespace beamcheck::json {
namespace {

unsigned char count_in_block(std::string_view block) {
  unsigned char count = 0;
  for (const char byte : block) count += static_cast<unsigned char>(!io::is_continuation(byte));
  return count;
}

/// A sum that fits in a byte is vectorised far better than a wide one.
BEAMCHECK_VECTORISED std::size_t count_characters(std::string_view text) {
  constexpr std::size_t block = 128;
  std::size_t count = 0;
  for (; text.size() > block; text.remove_prefix(block))
    count += count_in_block({text.data(), block});
  return count + count_in_block(text);
}

}  // namespace

Place place_after(Place start, std::string_view text) {
  for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    start = {start.line + 1, 1};
    text.remove_prefix(end + 1);
  }
  return {start.line, start.column + count_characters(text)};
}

std::string describe(Place place, std::string_view cause) {
  return "line " + std::to_string(place.line) + ", column " + std::to_string(place.column) + ": " +
         std::string(cause);
}

}  // namespace beamcheck::json
