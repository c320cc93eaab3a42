#include "engine/wording.hpp"

#include <fmt/format.h>

#include <limits>

namespace beamcheck {
namespace {

std::string coordinate(std::string_view axis, int value) {
  if (value == std::numeric_limits<int>::min()) return fmt::format("a huge negative {}", axis);
  if (value == std::numeric_limits<int>::max()) return fmt::format("a huge {}", axis);
  return fmt::format("{} {}", axis, value);
}

std::string extent(std::string_view axis, int count) {
  return count == 1 ? coordinate(axis, 0) : fmt::format("{}s 0 to {}", axis, count - 1);
}

}  // namespace

std::string describe(Position at) {
  return fmt::format("{}, {}", coordinate("row", at.row), coordinate("col", at.col));
}

std::string describe(Size size) {
  return fmt::format("{} and {}", extent("row", size.rows), extent("col", size.cols));
}

std::string describe_byte(char byte) {
  if (is_printable_ascii(byte)) return fmt::format("'{}'", byte);
  return fmt::format("byte 0x{:02X}", static_cast<unsigned char>(byte));
}

std::string describe_text(std::string_view text) {
  constexpr std::size_t most = 32;
  std::string shown;
  for (const char byte : text.substr(0, most)) {
    shown += is_printable_ascii(byte) ? std::string(1, byte)
                                      : fmt::format("\\x{:02X}", static_cast<unsigned char>(byte));
  }
  return fmt::format("'{}{}'", shown, text.size() > most ? "..." : "");
}

std::string counted(long long count, std::string_view noun) {
  if (count == 1) return fmt::format("1 {}", noun);
  const bool ies = noun.ends_with('y') && noun.find_last_of("aeiou") != noun.size() - 2;
  if (ies) return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}s", count, noun);
}

}  // namespace beamcheck
