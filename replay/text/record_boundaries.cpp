#include "replay/text/record_boundaries.hpp"

#include "replay/text/lexer.hpp"
#include "replay/text/utf8.hpp"
#include "replay/text/vectorised.hpp"

namespace beamcheck::json {
namespace {

/// Whether three bytes could be the end of one object and the start of another: `}` followed by
/// `{`, ` {` or a byte order mark. It has no branches, so that a loop over it is vectorised.
unsigned char looks_like_boundary(const char* bytes) {
  const auto is = [](char byte, char wanted) { return static_cast<unsigned char>(byte == wanted); };
  const char second = bytes[1];
  const auto spaced = static_cast<unsigned char>(is(second, ' ') & is(bytes[2], '{'));
  return static_cast<unsigned char>(
      is(bytes[0], '}') & (is(second, '{') | is(second, io::byte_order_mark[0]) | spaced));
}

/// Whether a boundary starts in the first `size` bytes. A `}{` in a board's row is two fixed
/// mirrors, and does not count.
bool has_boundary(std::string_view text, std::size_t size) {
  for (auto at = text.find('}'); at < size && at + 2 < text.size(); at = text.find('}', at + 1)) {
    if (looks_like_boundary(&text[at]) == 0) continue;
    const std::string_view after = text.substr(at + 2);
    const bool in_row = after.starts_with("\",") || after.starts_with("\"]") ||
                        std::string_view(".#{}/\\*TS").find(after.front()) != npos;
    if (text[at + 1] != '{' || !in_row) return true;
  }
  return false;
}

BEAMCHECK_VECTORISED bool has_boundary(std::string_view line) {
  constexpr std::size_t block = 128;  // GCC vectorises at -O2 only a loop of known length.
  for (; line.size() >= block + 2; line.remove_prefix(block)) {
    unsigned char candidates = 0;
    for (std::size_t at = 0; at < block; ++at) candidates |= looks_like_boundary(line.data() + at);
    if (candidates != 0 && has_boundary(line, block)) return true;
  }
  return has_boundary(line, line.size());
}

}  // namespace

bool may_join_documents(std::string_view line) { return has_boundary(line); }

Fault locate_truncation(Fault fault, std::string_view text, std::size_t indent) {
  constexpr std::string_view spaces = " \t\n";
  const auto starts_record = [&](std::size_t at) {
    if (text[at] != '{') return false;
    const auto line_end = text.find_last_not_of(" \t", at - 1);
    return text[line_end] == '\n' && at - line_end - 1 <= indent;
  };
  const auto second_line = text.find_first_not_of(spaces, text.substr(0, fault.offset).find('\n'));
  for (const auto next : {second_line, fault.offset}) {
    if (next > 0 && next <= fault.offset && (next == text.size() || starts_record(next))) {
      const bool at_end = next == text.size();
      return {text.find_last_not_of(spaces, next - 1) + 1, at_end ? fault.cause : cut_short};
    }
  }
  return fault;
}

}  // namespace beamcheck::json
