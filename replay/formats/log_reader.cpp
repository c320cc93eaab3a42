#include "replay/formats/log_reader.hpp"

#include <filesystem>

#include "replay/formats/chat_file.hpp"
#include "replay/text/error.hpp"
#include "replay/text/gzip.hpp"
#include "replay/text/lexer.hpp"

namespace beamcheck {
namespace {

/// Past this, the thread that reads a part also fetches its records.
constexpr std::size_t long_part_bytes = std::size_t{256} << 10;

Part problem_part(const std::string& source, std::string problem) {
  Part part{std::make_shared<const std::string>(source), &unknown_format, {}};
  part.records.emplace_back().problem = std::move(problem);
  return part;
}

/// JSON is not searched for the marks of text formats: it may quote them, and a pipe would stall.
bool starts_as_json(io::TextInput& input) {
  json::Lexer lexer(input.peek(1));
  auto token = lexer.next();
  while (token.text == "[") token = lexer.next();
  return token.text == "{" && lexer.next().kind == json::Token::Kind::string;
}

const LogFormat* recognise_text(io::TextInput& input) {
  // A game's log may say nothing of interest for its first few hundred kilobytes.
  constexpr std::size_t enough = std::size_t{4} << 20;
  if (starts_as_json(input)) return nullptr;
  for (const LogFormat* format : log_formats()) {
    if (format->recognise_text && format->recognise_text(input.peek(enough))) return format;
  }
  return nullptr;
}

template <class Item>
Item take_front(std::deque<Item>& items) {
  Item item = std::move(items.front());
  items.pop_front();
  return item;
}

template <class Parts>
void read_parts(Parts& parts, const ReadOptions& options, json::Parser& parser,
                const TranscriptSink& sink) {
  while (auto part = parts.next()) read_part(*part, options, parser, sink);
}

/// None for what may prove long: a pipe, or a file that is compressed.
std::optional<std::size_t> size_if_short(const Input& input) try {
  constexpr std::size_t most_bytes = std::size_t{2} << 20;
  if (!input.problem.empty() || (!input.content && input.name == "-")) return std::nullopt;
  std::error_code no_size;
  const std::size_t size =
      input.content ? input.content->size() : std::filesystem::file_size(input.name, no_size);
  if (no_size || size > most_bytes) return std::nullopt;
  const auto bytes =
      input.content ? io::memory_source(input.content->substr(0, 8)) : io::file_source(input.name);
  if (bytes->consume(io::gzip_magic) || bytes->consume(io::zip_magic)) return std::nullopt;
  return size;
} catch (const io::Error&) {
  return std::nullopt;  // Opening it again gives the verdict that says why.
}

}  // namespace

LogReader::LogReader(std::string source, io::TextInput input, const LogFormat* format)
    : source_(std::make_shared<const std::string>(std::move(source))),
      format_(format ? format : recognise_text(input)),
      splitter_(io::TextInput::of("")) {
  if (format_ && format_->split_text) {
    open_ = format_->split_text(input);
    return;
  }
  splitter_ = json::Splitter(std::move(input));
  if (!format_) format_ = recognise_records();
  if (format_->regroup) regrouper_ = format_->regroup();
  if (!format_->agent_in_heading) return;
  if (auto first = peeked_.empty() ? splitter_.next() : std::nullopt)
    peeked_.push_back(std::move(*first));
  if (const auto heading = splitter_.heading()) {
    file_context_ =
        std::make_shared<const FileContext>(FileContext{agent_named_in(*heading, *format_)});
  }
}

// The first records may be torn, or say nothing of their kind, so this looks at a few.
const LogFormat* LogReader::recognise_records() {
  constexpr std::size_t most_records = 100;
  constexpr std::size_t most_bytes_kept_parsed = std::size_t{4} << 20;
  json::Parser parser;
  std::size_t bytes = 0;
  const LogFormat* faint = nullptr;
  while (peeked_.size() < most_records && bytes < json::max_record_bytes) {
    auto record = splitter_.next();
    if (!record) break;
    bytes += record->text.size();
    json::Record& peeked = peeked_.emplace_back(std::move(*record));
    // Many files are one record, and parsing it is much of their cost.
    const bool keeps = peeked_.size() == 1 && bytes <= most_bytes_kept_parsed;
    const auto parsed = keeps ? parser.parse_and_keep(peeked) : parser.parse(peeked);
    const auto [format, likeness] = parsed ? recognise(*parsed) : Recognition{};
    if (likeness == Likeness::faint) faint = format;
    if (format == &chat_format && !faint)
      return recognise_chat_by_later_records(parser, count_model_turns(*parsed));
    // A lone `action` is a step, unless it turns out to be a call that lost its response.
    if (likeness > Likeness::faint) return faint && format != &exchanges_format ? faint : format;
  }
  return faint ? faint : &unknown_format;
}

// Until the model has had a turn or two, a chat could be of any shape.
const LogFormat* LogReader::recognise_chat_by_later_records(json::Parser& parser,
                                                            std::size_t turns) {
  constexpr std::size_t most_bytes = std::size_t{8} << 20;
  constexpr std::size_t most_records = 1000;
  for (std::size_t bytes = 0; turns < 2 && bytes < most_bytes && peeked_.size() < most_records;) {
    auto record = splitter_.next();
    if (!record) break;
    bytes += record->text.size();
    const auto parsed = parser.parse(peeked_.emplace_back(std::move(*record)));
    if (!parsed) continue;
    const LogFormat* format = recognise(*parsed).format;
    if (format->regroup && format != &chat_format) return format;
    turns += count_model_turns(*parsed);
  }
  return &chat_format;
}

void LogReader::give(Part part) {
  regrouper_ ? regrouper_->add(std::move(part), ready_) : ready_.push_back(std::move(part));
}

void LogReader::close_part() {
  if (!open_.empty()) give({source_, format_, std::exchange(open_, {}), file_context_});
  open_bytes_ = 0;
}

void LogReader::hand_over_the_rest() {
  ready_.push_back({source_, format_, std::exchange(open_, {}), file_context_});
  ready_.back().rest = std::make_shared<json::Splitter>(std::move(splitter_));
  splitter_ = json::Splitter(io::TextInput::of(""));
  finished_ = true;
}

void LogReader::read_more() {
  std::optional<json::Record> record = peeked_.empty() ? splitter_.next() : take_front(peeked_);
  finished_ = !record;
  if (finished_) {
    close_part();
    if (regrouper_) regrouper_->finish(ready_);
    return;
  }

  const Placement placement = format_->place ? format_->place(*record, open_) : Placement::join;
  if (placement == Placement::restart || placement == Placement::alone) close_part();
  if (placement == Placement::join || placement == Placement::restart) {
    open_bytes_ += record->text.size();
    open_.push_back(std::move(*record));
    if (format_->streams && open_bytes_ > long_part_bytes && peeked_.empty()) hand_over_the_rest();
  } else if (placement != Placement::drop) {
    Part part{source_, format_, {}, file_context_};
    part.records.push_back(std::move(*record));
    give(std::move(part));
  }
}

std::optional<Part> LogReader::next() {
  while (ready_.empty() && !finished_) read_more();
  const bool is_first = !std::exchange(gave_any_, true);
  if (!ready_.empty()) return take_front(ready_);
  if (is_first) return problem_part(*source_, "there is nothing in it to check");
  return std::nullopt;
}

void PartStream::open(Input& input) {
  if (!input.problem.empty()) throw io::Error(input.problem);
  if (input.content && input.content->starts_with(io::zip_magic))
    return void(archive_.emplace(Input::bytes(std::move(*input.content), input.name), format_));
  auto bytes =
      input.content ? io::memory_source(std::move(*input.content)) : io::file_source(input.name);
  if (bytes->peek(io::zip_magic.size()) != io::zip_magic)
    return void(log_.emplace(input.name, io::TextInput(std::move(bytes)), format_));
  // An archive is read from its end, which a pipe cannot give first.
  Input whole = input;
  std::error_code ignored;
  if (input.name == "-" || !std::filesystem::is_regular_file(input.name, ignored)) {
    std::string& content = whole.content.emplace();
    for (auto chunk = bytes->next(); !chunk.empty(); chunk = bytes->next()) content += chunk;
  }
  archive_.emplace(std::move(whole), format_);
}

std::optional<Part> PartStream::next_of_open_input() {
  if (archive_) return archive_->next();
  auto part = log_->next();
  const Input& input = inputs_[next_input_ - 1];
  if (part) part->is_on_disk = !input.content && input.name != "-";
  return part;
}

std::optional<Part> PartStream::next_of_this_log() {
  std::string problem;
  try {
    if (!is_open()) open(inputs_[next_input_++]);
    if (auto part = next_of_open_input()) return part;
  } catch (const io::Error& error) {
    problem = error.what();
  } catch (const std::bad_alloc&) {
    problem = out_of_memory;
  }
  log_.reset();
  archive_.reset();
  if (problem.empty()) return std::nullopt;
  return problem_part(inputs_[next_input_ - 1].name, std::move(problem));
}

std::optional<Part> PartStream::next() {
  while (!is_exhausted()) {
    if (auto part = next_of_this_log()) return part;
  }
  return std::nullopt;
}

std::optional<ShortLog> PartStream::take_short_log() {
  if (is_open() || is_exhausted() || inputs_.size() == 1) return std::nullopt;
  const auto bytes = size_if_short(inputs_[next_input_]);
  if (!bytes) return std::nullopt;
  return ShortLog{std::move(inputs_[next_input_++]), *bytes, format_};
}

void LogReader::read_each(const ReadOptions& options, const TranscriptSink& sink) {
  json::Parser parser;
  read_parts(*this, options, parser, sink);
}

void PartStream::read_each(const ReadOptions& options, const TranscriptSink& sink) {
  json::Parser parser;
  read_parts(*this, options, parser, sink);
}

void ShortLog::read_each(const ReadOptions& options, json::Parser& parser,
                         const TranscriptSink& sink) {
  std::vector<Input> alone;
  alone.push_back(std::move(input));
  PartStream parts(std::move(alone), format);
  read_parts(parts, options, parser, sink);
}

}  // namespace beamcheck
