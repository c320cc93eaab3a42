#include "replay/text/parser.hpp"

#include <algorithm>
#include <cstdint>

#include "replay/text/diagnose.hpp"
#include "replay/text/lexer.hpp"
#include "replay/text/mend.hpp"

namespace beamcheck::json {
namespace {

/// Buffers take many times their capacity, so they go once records are small again.
template <class Buffers>
void release_if_oversized(Buffers& buffers, std::size_t record_bytes) {
  constexpr std::size_t always_kept = std::size_t{1} << 20;
  if (buffers.capacity() > always_kept && buffers.capacity() / 4 > record_bytes) {
    buffers = Buffers();
  }
}

/// simdjson refuses nesting that reaches `depth`, but does not count an empty container.
simdjson::simdjson_result<Element> parse_strictly(simdjson::dom::parser& parser,
                                                  simdjson::dom::document& memory,
                                                  std::string_view text, bool is_padded,
                                                  std::size_t depth) {
  // An empty view's pointer may be null, and simdjson would copy from it.
  if (text.empty()) return simdjson::EMPTY;
  release_if_oversized(parser, text.size());
  if (parser.max_depth() != depth) {
    if (const auto error = parser.allocate(text.size(), depth)) return error;
  }
  const auto result = parser.parse_into_document(memory, text.data(), text.size(), !is_padded);
  if (result.error() == simdjson::MEMALLOC) throw std::bad_alloc();
  return result;
}

tl::unexpected<std::string> refusal(const Record& record, const Fault& fault) {
  const auto before = std::string_view(record.text).substr(0, fault.offset);
  return tl::make_unexpected(describe(place_after(record.start, before), fault.cause));
}

template <class Item>
std::unique_ptr<Item[]> copy_of(const std::unique_ptr<Item[]>& items, std::size_t count) {
  auto copy = std::make_unique_for_overwrite<Item[]>(count);
  std::copy_n(items.get(), count, copy.get());
  return copy;
}

// simdjson allots eight bytes of tape to each byte of text, and uses about two. What follows finds
// how much it used, by the layout that its doc/tape.md describes.

std::size_t tape_words(const simdjson::dom::document& memory) {
  return memory.tape[0] & simdjson::internal::JSON_VALUE_MASK;
}

std::size_t string_bytes(const simdjson::dom::document& memory) {
  std::optional<simdjson::internal::tape_ref> last;
  for (std::size_t word = 0, words = tape_words(memory); word < words; ++word) {
    const auto type = static_cast<char>(memory.tape[word] >> 56);
    if (type == '"') last.emplace(&memory, word);
    if (type == 'l' || type == 'u' || type == 'd') ++word;  // A number's bits follow it.
  }
  return last ? last->tape_value() + sizeof(std::uint32_t) + last->get_string_length() + 1 : 0;
}

void shrink_tape(simdjson::dom::document& memory) {
  memory.tape = copy_of(memory.tape, tape_words(memory));
}

simdjson::dom::document exact_copy(const simdjson::dom::document& memory) {
  simdjson::dom::document copy;
  copy.tape = copy_of(memory.tape, tape_words(memory));
  copy.string_buf = copy_of(memory.string_buf, string_bytes(memory));
  return copy;
}

}  // namespace

tl::expected<Element, std::string> Parser::parse(const Record& record) {
  borrowed_ = record.parsed;
  if (borrowed_) return borrowed_->memory.root();
  release_if_oversized(memory_, record.text.size());
  return parse_into(memory_, record);
}

tl::expected<Element, std::string> Parser::parse_and_keep(Record& record) {
  auto parsed = std::make_shared<Parsed>();
  auto value = parse_into(parsed->memory, record);
  if (!value) return value;
  shrink_tape(parsed->memory);
  record.parsed = std::move(parsed);
  return value;
}

tl::expected<Element, std::string> Parser::parse_into(Memory& memory, const Record& record) {
  const std::string& text = record.text;
  if (!record.problem.empty()) return tl::make_unexpected(record.problem);
  if (text.size() > max_record_bytes && !record.is_long_history)
    return refusal(record, {0, too_large});

  // Nesting right at the limit is refused here, and counted exactly on the second try.
  Element value;
  const bool is_padded = text.capacity() - text.size() >= simdjson::SIMDJSON_PADDING;
  if (!parse_strictly(clean_, memory, text, is_padded, max_depth).get(value)) return value;
  if (const auto fault = find_deep_nesting(text)) return refusal(record, *fault);

  const std::string mended = mend(text);
  const auto error = parse_strictly(mended_, memory, mended, false, max_depth + 1).get(value);
  if (!error) return value;
  return refusal(record,
                 find_syntax_error(mended).value_or(Fault{0, simdjson::error_message(error)}));
}

std::optional<Element> Parser::parse_into(Memory& memory, std::string_view text) {
  Element value;
  if (!parse_strictly(clean_, memory, text, false, max_depth).get(value)) return value;
  if (!parse_strictly(clean_, memory, mend(text), false, max_depth).get(value)) return value;
  return std::nullopt;
}

/// Copying a short value is quicker than allotting and freeing the room that it might need.
template <class Source>
auto Store::parse_and_add(const Source& source, std::size_t bytes) {
  constexpr std::size_t most_copied = std::size_t{64} << 10;
  const bool is_short = bytes <= most_copied;
  Parser::Memory own;
  auto value = parser_.parse_into(is_short ? parser_.scratch_ : own, source);
  if (!value) return value;
  if (!is_short) shrink_tape(own);
  value = values_.emplace_back(is_short ? exact_copy(parser_.scratch_) : std::move(own)).root();
  return value;
}

tl::expected<Element, std::string> Store::parse(const Record& record) {
  if (record.parsed) return borrowed_.emplace_back(record.parsed)->memory.root();
  return parse_and_add(record, record.text.size());
}

std::optional<Element> Store::parse(std::string_view text) {
  return parse_and_add(text, text.size());
}

std::optional<Element> Store::decode(Element value) {
  constexpr int most_quotings = 8;
  std::optional<Element> decoded = value;
  for (int quotings = 0; decoded && decoded->is_string(); ++quotings) {
    const std::string_view text = decoded->get_string().value_unsafe();
    const Token::Kind first = Lexer(text).next().kind;
    const bool may_parse = first == Token::Kind::open || first == Token::Kind::string;
    decoded = may_parse && quotings < most_quotings ? parse(text) : std::nullopt;
  }
  return decoded;
}

}  // namespace beamcheck::json
