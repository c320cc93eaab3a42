#include "replay/text/scanner.hpp"

#include <algorithm>

#include "replay/text/lexer.hpp"
#include "replay/text/place.hpp"
#include "replay/text/vectorised.hpp"

namespace beamcheck::json {
namespace {

enum class Role : std::uint8_t { plain, space, quote, open, close, slash };

constexpr auto roles = [] {
  std::array<Role, 256> table{};
  table[' '] = table['\t'] = table['\n'] = table['\r'] = Role::space;
  table['"'] = Role::quote;
  table['{'] = table['['] = Role::open;
  table['}'] = table[']'] = Role::close;
  table['/'] = Role::slash;
  return table;
}();

constexpr auto interrupts_string = [] {
  std::array<bool, 256> table{};
  table['"'] = table['\\'] = table['\n'] = true;
  return table;
}();

const char* skip_plain_string(const char* at, const char* end) {
  while (at != end && !interrupts_string[static_cast<unsigned char>(*at)]) ++at;
  return at;
}

constexpr std::ptrdiff_t block_bytes = 64;
constexpr std::ptrdiff_t bytes_looked_back = 6;

/// Whether a block has a newline, or a quote that does not follow one, three or five backslashes.
/// It has no branches, so that the loop is vectorised.
bool may_end_string(const char* block) {
  unsigned char found = 0;
  for (std::ptrdiff_t at = 0; at < block_bytes; ++at) {
    const auto is = [&](int back, char wanted) {
      return static_cast<unsigned char>(block[at - back] == wanted);
    };
    const auto no = [](int flag) { return flag ^ 1; };
    const int escaped_thrice = is(3, '\\') & no(is(4, '\\') & no(is(5, '\\') & no(is(6, '\\'))));
    const int escaped = is(1, '\\') & no(is(2, '\\') & no(escaped_thrice));
    found |= static_cast<unsigned char>((is(0, '"') & no(escaped)) | is(0, '\n'));
  }
  return found != 0;
}

/// A reply in a string has an escape every few bytes. Neither `start` nor the result is inside one.
BEAMCHECK_VECTORISED const char* skip_escaped_blocks(const char* const start, const char* end) {
  const char* at = start;
  while (end - at >= block_bytes && !may_end_string(at)) at += block_bytes;
  const char* run = at;
  while (run != start && run[-1] == '\\') --run;
  return at - (at - run) % 2;
}

}  // namespace

std::size_t Scanner::scan(std::string_view text) {
  Cursor at = text.data();
  const Cursor end = at + text.size();
  while (at != end && wants_more()) at = step(at, end);
  return static_cast<std::size_t>(at - text.data());
}

Scanner::Cursor Scanner::step(Cursor at, Cursor end) {
  switch (state_) {
    case State::start:
      if (*at == '{' || *at == '[' || *at == '}') {
        state_ = State::structure;
        return at;
      }
      state_ = *at == '"' ? State::string : State::word;
      return at + 1;
    case State::word:
      at = std::find_if(at, end, ends_word);
      if (at != end) state_ = State::done;
      return at;
    case State::structure: return scan_structure(at, end);
    case State::string: return scan_string(at, end);
    case State::escape: state_ = State::string; return *at == '\n' ? at : at + 1;
    default: return scan_comment(at, end);
  }
}

Scanner::Cursor Scanner::scan_structure(Cursor at, Cursor end) {
  for (; at != end; ++at) {
    const char byte = *at;
    const Role role = roles[static_cast<unsigned char>(byte)];
    if (role == Role::space) continue;
    if (role == Role::quote) {
      // Most strings are short and plain, and are skipped without a change of state.
      at = skip_plain_string(at + 1, end);
      if (at == end || *at != '"') {
        state_ = State::string;
        return at;
      }
    } else if (role == Role::open) {
      if (!open(byte)) return at;
    } else if (role == Role::close) {
      if (!close(byte)) return at;
      if (state_ == State::done) return at + 1;
    } else if (role == Role::slash) {
      state_ = State::slash;
      return at + 1;
    }
    previous_ = byte;
  }
  return at;
}

Scanner::Cursor Scanner::scan_string(Cursor at, Cursor end) {
  for (Cursor next_try = at + std::min(end - at, bytes_looked_back);; at += 2) {
    if (at >= next_try) {
      at = skip_escaped_blocks(at, end);
      next_try = at + std::min(end - at, block_bytes);
    }
    at = skip_plain_string(at, end);
    if (end - at < 2 || *at != '\\' || at[1] == '\n') break;
  }
  if (at == end) return at;
  if (*at == '\n') {
    fail("the line ends inside a string");
    return at;
  }
  previous_ = '"';
  const State after_string = depth_ == 0 ? State::done : State::structure;
  state_ = *at == '\\' ? State::escape : after_string;
  return at + 1;
}

Scanner::Cursor Scanner::scan_comment(Cursor at, Cursor end) {
  if (state_ == State::slash) {
    if (*at != '/' && *at != '*') {
      state_ = State::structure;
      return at;
    }
    state_ = *at == '/' ? State::line_comment : State::block_comment;
    return at + 1;
  }
  if (state_ == State::block_comment_star) {
    state_ = *at == '/' ? State::structure : State::block_comment;
    return *at == '/' ? at + 1 : at;
  }
  const bool is_line = state_ == State::line_comment;
  at = std::find(at, end, is_line ? '\n' : '*');
  if (at == end) return at;
  state_ = is_line ? State::structure : State::block_comment_star;
  return at + 1;
}

bool Scanner::open(char bracket) {
  const bool expects_value =
      brackets_[depth_] == '[' ? previous_ == '[' || previous_ == ',' : previous_ == ':';
  if (!expects_value) {
    return fail(bracket == '{' ? "unexpected '{' where no value can start"
                               : "unexpected '[' where no value can start");
  }
  if (depth_ == max_depth) return fail(too_deep);
  brackets_[++depth_] = bracket;
  return true;
}

bool Scanner::close(char bracket) {
  if (bracket == '}' && brackets_[depth_] != '{') return fail("unexpected '}'; expected ']'");
  if (bracket == ']' && brackets_[depth_] != '[') return fail("unexpected ']'; expected '}'");
  if (--depth_ == 0) state_ = State::done;
  return true;
}

bool Scanner::fail(const char* cause) {
  fault_ = cause;
  return false;
}

}  // namespace beamcheck::json
