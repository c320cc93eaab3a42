#include "replay/text/splitter.hpp"

#include <simdjson.h>

#include <algorithm>

#include "replay/text/gzip.hpp"
#include "replay/text/lexer.hpp"
#include "replay/text/long_documents.hpp"
#include "replay/text/place.hpp"
#include "replay/text/record_boundaries.hpp"
#include "replay/text/scanner.hpp"
#include "replay/text/terminal.hpp"
#include "replay/text/window.hpp"

namespace beamcheck::json {
namespace {

constexpr std::size_t piece_bytes = 4096;

}  // namespace

class Splitter::Impl {
 public:
  explicit Impl(io::TextInput input) : window_(std::move(input)) {}

  std::optional<Record> next() {
    const bool is_first = at_first_record_;
    std::optional<Record> record = take();
    if (record && window_.gzipped() && (!record->problem.empty() || (is_first && !array_)))
      blame_damaged_gzip(*record);
    return record;
  }

  [[nodiscard]] const std::optional<Record>& outer() const { return outer_; }
  [[nodiscard]] bool skipped_comments() const { return skipped_comments_; }
  [[nodiscard]] bool gzipped() const { return window_.gzipped(); }

 private:
  /// Gzip damage directly after a record is that record's problem, and not a second one.
  void blame_damaged_gzip(Record& record) {
    if (window_.holds(2) || !std::ranges::all_of(window_.text(), is_space)) return;
    if (!window_.fault() || !window_.fault()->starts_with(io::gzip_is_damaged)) return;
    if (!record.text.empty()) record.remains = record.text.substr(0, max_remains_bytes);
    record.text.clear();
    record.problem = describe(window_.place(), window_.take_fault().value());
  }

  std::optional<Record> take() {
    if (auto problem = pass_filler()) return problem;
    if (std::exchange(at_first_record_, false) && enter_long_list()) return take();
    if (outer_ && !array_) return leave_long_list();
    if (!window_.holds(1)) return finish();

    const Place start = window_.place();
    if (start.line != last_record_line_) indent_ = start.column - 1;
    if (in_json_lines_ && start.column == 1) {
      if (auto line = take_line()) return line;
    }
    auto record = array_ || window_.starts_with("{") ? take_scanned() : take_loose_text();
    if (record.problem.empty()) last_record_line_ = window_.place().line;
    in_json_lines_ = !array_ && start.column == 1 && start.line == last_record_line_;
    return record;
  }

  /// Stops at a record or at the end. Gives a problem if a comment never ends.
  std::optional<Record> pass_filler() {
    while (window_.holds(1)) {
      const char first = window_.text().front();
      if (first == '{') break;
      if (is_space(first) || first == ',') {
        window_.pass(1);
      } else if (first == (array_ ? ']' : '[')) {
        pass_array_bracket();
        if (outer_) break;
      } else if (window_.starts_with("//")) {
        skipped_comments_ = true;
        window_.pass_through("\n");
      } else if (window_.starts_with("```") || window_.starts_with("~~~")) {
        pass_fence(first);
      } else if (window_.starts_with("/*")) {
        if (auto unclosed = pass_block_comment()) return unclosed;
      } else if (!window_.pass_byte_order_mark()) {
        break;
      }
    }
    return std::nullopt;
  }

  /// Holds the text until the comment ends, because if it never does there may be records in it.
  std::optional<Record> pass_block_comment() {
    skipped_comments_ = true;
    std::size_t searched = 2;
    do {
      const auto text =
          window_.text().substr(0, has_rescanned_too_much() ? piece_bytes : max_record_bytes);
      if (const auto end = text.find("*/", searched); end != npos) {
        window_.pass(end + 2);
        return std::nullopt;
      }
      searched = std::max(searched, text.size() - 1);
      if (text.size() < window_.text().size()) break;
    } while (window_.extend());
    bytes_rescanned_ += searched;
    indent_ = window_.place().column - 1;
    return take_broken({0, "the comment is never closed"});
  }

  /// Passes a long document's heading, so that its items are read as those of a top-level array.
  bool enter_long_list() {
    constexpr std::size_t longest_heading = std::size_t{4} << 20;
    if (array_ || !starts_like_long_document(window_.text())) return false;
    window_.holds(longest_heading);
    const std::size_t heading = find_long_list(window_.text());
    if (heading == npos) return false;
    outer_ = copy_record(heading);
    window_.pass(heading);
    pass_array_bracket();
    return true;
  }

  /// Gives the document around the items, for the parser to judge like any other.
  Record leave_long_list() {
    Record outer = *std::exchange(outer_, std::nullopt);
    outer.text += "[]";
    Scanner scanner;
    scanner.scan(outer.text);
    while (scanner.wants_more() && outer.text.size() <= max_record_bytes && window_.holds(1)) {
      const std::size_t size = scanner.scan(window_.text());
      outer.text += window_.text().substr(0, size);
      window_.pass(size);
    }
    if (scanner.fault() != nullptr) return problem(window_.place(), scanner.fault());
    return scanner.wants_more() ? problem(window_.place(), cut_short) : outer;
  }

  void pass_array_bracket() {
    if (array_) {
      array_.reset();
    } else {
      array_ = window_.place();
      ++array_count_;
    }
    window_.pass(1);
  }

  /// Passes the fence and its language, but not a record that shares their line.
  void pass_fence(char mark) {
    skipped_comments_ = true;
    const auto pass_while = [&](auto wanted) {
      while (window_.holds(1) && wanted(window_.text().front())) window_.pass(1);
    };
    pass_while([&](char c) { return c == mark; });
    pass_while([](char c) { return c != '\n' && c != '{' && c != '['; });
  }

  /// The fast path. In JSON Lines, what looks like a whole line is left for the parser to judge.
  std::optional<Record> take_line() {
    const auto size = window_.line_size(max_record_bytes);
    if (size > max_record_bytes || !window_.holds(size + 1)) return std::nullopt;
    if (window_.holds(size + 2) && window_.text()[size + 1] != '{') return std::nullopt;
    const auto line = window_.text().substr(0, size);
    if (array_ || !line.starts_with('{') || !line.ends_with('}') || may_join_documents(line)) {
      return std::nullopt;
    }
    auto record = copy_record(size);
    window_.pass_line(size + 1);
    return record;
  }

  Record take_scanned() {
    Scanner scanner;
    std::size_t size = 0;
    bool is_long_history = false;
    while (scanner.wants_more() && window_.holds(size + 1)) {
      const auto piece = window_.text().substr(size, piece_bytes);
      const auto line_end = has_rescanned_too_much() ? piece.find('\n') : npos;
      size += scanner.scan(piece.substr(0, line_end));
      if (size > max_record_bytes && !is_long_history) {
        if (starts_like_sample(window_.text())) return take_thinned();
        is_long_history = starts_like_history(window_.text().substr(0, size));
        if (!is_long_history) return take_oversized(scanner, size, too_large);
      }
      if (size > max_history_bytes) return take_oversized(scanner, size, too_long_a_history);
      if (line_end != npos && scanner.wants_more()) {
        return take_broken({size, "after so many broken records, this one must end on its line"});
      }
    }
    if (scanner.fault() != nullptr) return take_broken({size, scanner.fault()});
    if (scanner.wants_more()) return take_broken({size, cut_short});
    auto record = copy_record(size);
    record.is_long_history = is_long_history;
    window_.pass(size);
    return record;
  }

  /// Text after a broken record's start is scanned again, which must not grow out of proportion.
  [[nodiscard]] bool has_rescanned_too_much() const {
    return bytes_rescanned_ > 2 * max_record_bytes + 4 * window_.bytes_passed();
  }

  Record take_broken(const Fault& found) {
    bytes_rescanned_ += found.offset;
    const auto fault = locate_truncation(found, window_.text(), indent_);
    const Place start = window_.place();
    auto record = problem(place_after(start, window_.text().substr(0, fault.offset)), fault.cause);
    record.start = start;
    record.remains = window_.text().substr(0, std::min(fault.offset, max_remains_bytes));
    resume();
    return record;
  }

  /// Follows the record to its end if that is on its first line, where others may come after it.
  Record take_oversized(Scanner& scanner, std::size_t size, const char* cause) {
    auto record = problem(window_.place(), cause);
    if (window_.line_size(0) < size) {
      bytes_rescanned_ += size;
      resume();
      return record;
    }
    while (size > 0) {
      window_.pass(size);
      size = window_.holds(1) ? window_.line_size(0) : 0;
      size = scanner.scan(window_.text().substr(0, size));
    }
    if (scanner.wants_more() || scanner.fault() != nullptr) resume();
    return record;
  }

  Record take_thinned() {
    Record record = copy_record(0);
    if (auto text = take_thinned_sample(window_)) {
      record.text = std::move(*text);
    } else {
      record.problem = describe(window_.place(), cut_short);
      resume();
    }
    return record;
  }

  Record take_loose_text() {
    constexpr std::size_t shown = 30;
    const auto size = window_.line_size(shown);
    const auto found = io::excerpt(window_.text().substr(0, size), shown);
    return take_broken({0, "expected '{' or '[', found `" + found + "`"});
  }

  /// Moves to the next line that starts a record no deeper than the broken one.
  void resume() {
    const bool shares_line_with_array = array_ && array_->line == window_.place().line;
    while (window_.pass_through("\n")) {
      window_.pass_byte_order_mark();
      while (window_.starts_with(" ") || window_.starts_with("\t")) window_.pass(1);
      const auto column = window_.place().column;
      if (window_.starts_with("{") && column <= indent_ + 1) return;
      if (!array_ || column > array_->column) continue;
      if (window_.starts_with("]") && column <= indent_) return;
      if (window_.starts_with("[") && shares_line_with_array) break;  // One array a line.
    }
    array_.reset();
    outer_.reset();
  }

  std::optional<Record> finish() {
    std::optional<Record> last;
    if (const auto fault = window_.take_fault()) {
      last = problem(window_.place(), *fault);
    } else if (array_) {
      last = problem(window_.place(), "the array that starts on line " +
                                          std::to_string(array_->line) + " is never closed");
    }
    array_.reset();
    outer_.reset();
    return last;
  }

  [[nodiscard]] Record copy_record(std::size_t size) const {
    Record record{{}, window_.place(), array_number(), {}, array_line()};
    record.text.reserve(size + simdjson::SIMDJSON_PADDING);
    record.text.append(window_.text().substr(0, size));
    return record;
  }

  [[nodiscard]] Record problem(Place place, std::string_view cause) const {
    return {{}, place, array_number(), describe(place, cause), array_line()};
  }

  [[nodiscard]] std::size_t array_number() const { return array_ ? array_count_ : 0; }
  [[nodiscard]] std::size_t array_line() const { return array_ ? array_->line : 0; }

  Window window_;
  std::optional<Place> array_;   ///< The bracket of the top-level array that is open.
  std::optional<Record> outer_;  ///< The heading of the long document that holds that array.
  bool at_first_record_ = true;
  std::size_t array_count_ = 0;
  std::size_t indent_ = 0;            ///< Of the latest record that was the first on its line.
  std::size_t last_record_line_ = 0;  ///< Where the latest scanned record ended.
  std::size_t bytes_rescanned_ = 0;
  bool in_json_lines_ = false;
  bool skipped_comments_ = false;
};

Splitter::Splitter(io::TextInput input) : impl_(std::make_unique<Impl>(std::move(input))) {}
Splitter::Splitter(Splitter&& other) noexcept = default;
Splitter& Splitter::operator=(Splitter&& other) noexcept = default;
Splitter::~Splitter() = default;

std::optional<Record> Splitter::next() { return impl_->next(); }

std::optional<Record> Splitter::heading() const {
  std::optional<Record> heading = impl_->outer();
  if (heading) heading->text += "[]}";
  return heading;
}

bool Splitter::skipped_comments() const { return impl_->skipped_comments(); }
bool Splitter::gzipped() const { return impl_->gzipped(); }

}  // namespace beamcheck::json
