#pragma once

#include <simdjson.h>

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "replay/text/record.hpp"

namespace beamcheck::json {

using Element = simdjson::dom::element;

struct Parsed {
  simdjson::dom::document memory;
};

/// Parses records as people really save them. Comments and trailing commas are ignored; a lone
/// surrogate reads as U+FFFD, a huge number as a huge double, and `NaN` or `Infinity` as a
/// fraction, which no claim or action accepts.
class Parser {
 public:
  /// The value, good until the next call; or the place and the cause of the record's fault.
  tl::expected<Element, std::string> parse(const Record& record);

  /// Also leaves the value with the record, so that no parser has to parse it again.
  tl::expected<Element, std::string> parse_and_keep(Record& record);

 private:
  friend class Store;
  using Memory = simdjson::dom::document;

  tl::expected<Element, std::string> parse_into(Memory& memory, const Record& record);
  std::optional<Element> parse_into(Memory& memory, std::string_view text);

  simdjson::dom::parser clean_;
  simdjson::dom::parser mended_;
  Memory memory_;
  Memory scratch_;  ///< A Store's short values are parsed here, and then copied.
  std::shared_ptr<const Parsed> borrowed_;
};

/// Parses as Parser does, but keeps every value, for a log whose transcripts span many records.
class Store {
 public:
  explicit Store(Parser& parser) : parser_(parser) {}

  tl::expected<Element, std::string> parse(const Record& record);

  /// For text found inside a value, whose faults are not worth a diagnosis.
  std::optional<Element> parse(std::string_view text);

  /// The object or array that a string spells, through any number of quotings. Any other value is
  /// returned as it is.
  std::optional<Element> decode(Element value);

  [[nodiscard]] Parser& parser() const { return parser_; }

  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

  /// `release(mark())` frees the values that were parsed between the two calls.
  [[nodiscard]] std::size_t mark() const { return values_.size(); }
  void release(std::size_t mark) { values_.resize(mark); }

 private:
  template <class Source>
  auto parse_and_add(const Source& source, std::size_t bytes);

  Parser& parser_;
  std::deque<Parser::Memory> values_;
  std::deque<std::string> texts_;
  std::vector<std::shared_ptr<const Parsed>> borrowed_;
};

}  // namespace beamcheck::json
