#include "replay/import/lists.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "replay/transcript/transcript.hpp"

namespace beamcheck {
namespace {

struct ListShape {
  LogFormat format;
  std::string_view key;
  bool joins_loose_items;
  std::string (*item_text)(const json::Record&, Element);
};

/// Wraps a list's items in an object. Each item keeps its text and its line, so that messages
/// about the result point into the user's file.
class ListImporter final : public Importer {
 public:
  explicit ListImporter(const ListShape& shape) : shape_(shape) {}

  void add(const json::Record& record, const Parsed& parsed, Entries& out) override {
    if (parsed && (member(*parsed, "steps") || member(*parsed, "levels"))) {
      out.push_back({.source = {}, .format = LogFormat::native, .record = record});
      return;
    }
    if (!continues_list(record, parsed)) {
      finish(out);
      begin_list(record);
    }
    if (!list_->problem.empty()) return;
    // A list with a hole in it would replay as a different game.
    if (!parsed) {
      list_->problem = parsed.error();
    } else if (items_ <= max_steps) {
      append(record, shape_.item_text(record, *parsed));
    }
  }

  void finish(Entries& out) override {
    if (!list_) return;
    list_->text += "]}";
    out.push_back({.source = {}, .format = shape_.format, .record = std::move(*list_)});
    list_.reset();
  }

 private:
  [[nodiscard]] bool continues_list(const json::Record& record, const Parsed& parsed) const {
    if (!list_ || record.array != list_->array) return false;
    return record.array != 0 || shape_.joins_loose_items || !parsed;
  }

  void begin_list(const json::Record& first) {
    line_ = first.array != 0 ? first.array_line : first.start.line;
    items_ = 0;
    list_.emplace();
    list_->text = fmt::format("{{\"{}\":[", shape_.key);
    list_->start.line = line_;
    list_->array = first.array;
  }

  void append(const json::Record& record, std::string_view text) {
    if (items_++ > 0) list_->text += ',';
    for (; line_ < record.start.line; ++line_) list_->text += '\n';
    list_->text += text;
    line_ += std::ranges::count(text, '\n');
  }

  ListShape shape_;
  std::optional<json::Record> list_;
  std::size_t line_ = 0;
  std::size_t items_ = 0;
};

// An object with no `type` is a step, so that the checks on a step's keys apply to it.
std::string as_step(const json::Record& record, Element item) {
  const bool is_step = item.is_object() && (member(item, "action") || !member(item, "type"));
  if (is_step) return record.text;
  const auto expect = member(item, "expect");
  return fmt::format("{{\"action\":{}{}}}", record.text,
                     expect ? ",\"expect\":" + simdjson::minify(*expect) : "");
}

std::string as_it_is(const json::Record& record, Element /*item*/) { return record.text; }

}  // namespace

std::unique_ptr<Importer> action_list_importer() {
  return std::make_unique<ListImporter>(ListShape{LogFormat::actions, "steps", true, as_step});
}

std::unique_ptr<Importer> level_list_importer() {
  return std::make_unique<ListImporter>(ListShape{LogFormat::levels, "levels", false, as_it_is});
}

}  // namespace beamcheck
