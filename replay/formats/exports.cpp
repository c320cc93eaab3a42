#include "replay/formats/exports.hpp"

#include <fmt/format.h>

#include "replay/text/lexer.hpp"
#include "replay/text/place.hpp"
#include "replay/text/read_error.hpp"
#include "replay/text/text.hpp"

namespace beamcheck {
namespace {

bool is_export(const json::Record& record, const ChatShape& shape, json::Parser& parser) try {
  if (!contains(record.text, "data\"")) return false;  // Far quicker than a walk over its keys.
  if (!json::first_key_among(record.text, {"data"}).is_list) return false;
  const auto root = parser.parse(record);
  return root && first_exported({*root, 0}, shape);
} catch (const ReadError&) {
  return false;
}

/// `lexer` has just opened the list.
void add_exported(json::Lexer lexer, const json::Record& page, std::vector<json::Record>& records) {
  json::Place place = page.start;
  std::size_t offset = 0;
  for (auto item = lexer.next_item(); !json::ends_items(item); item = lexer.next_item()) {
    place =
        json::place_after(place, std::string_view(page.text).substr(offset, item.offset - offset));
    offset = item.offset;
    json::Record& record = records.emplace_back();
    record.text = lexer.finish_value(item);
    record.start = place;
  }
}

}  // namespace

json::Node first_exported(const json::Node& record, const ChatShape& shape) {
  const json::Node first = first_item(record["data"]);
  const auto has_list = [&](const json::Node& value) {
    return !find_chat_list(value, shape, nullptr).key.empty();
  };
  return first && has_list(first) && !has_list(record) && !record.any_of({"steps", "role"})
             ? first
             : json::Node();
}

std::vector<json::Record> split_export(const json::Record& record, const ChatShape& shape,
                                       json::Parser& parser) {
  std::vector<json::Record> records;
  if (!is_export(record, shape, parser)) return records;
  json::Lexer lexer(record.text);
  lexer.next();
  for (auto key = lexer.next_item(); !json::ends_items(key); key = lexer.next_item()) {
    const json::Token first = lexer.next_item();
    const bool is_list = json::unquote(key.text) == "data";
    if (is_list) add_exported(lexer, record, records);
    // Counts and cursors are flat. Anything deeper may be more of the log.
    const std::string_view value = lexer.finish_value(first);
    if (is_list || first.kind != json::Token::Kind::open ||
        value.find_first_of("{[", 1) == json::npos)
      continue;
    json::Record& unread = records.emplace_back();
    unread.start = record.start;
    unread.problem = fmt::format(R"(line {}: {} beside the list of "data" was not read)",
                                 record.start.line, in_quotes(json::unquote(key.text)));
  }
  return records;
}

}  // namespace beamcheck
