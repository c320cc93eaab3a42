#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "beamcheck/input.hpp"
#include "replay/formats/archived_log.hpp"
#include "replay/formats/log_format.hpp"
#include "replay/text/splitter.hpp"

namespace beamcheck {

/// Recognises one log's format, and streams its parts. A log with nothing in it gives one part that
/// says so.
class LogReader {
 public:
  /// If a `format` is given, the log's own is not detected.
  LogReader(std::string source, io::TextInput input, const LogFormat* format = nullptr);

  std::optional<Part> next();
  /// Reads all that is left, on this thread.
  void read_each(const ReadOptions& options, const TranscriptSink& sink);
  [[nodiscard]] const json::Splitter& splitter() const { return splitter_; }

 private:
  const LogFormat* recognise_records();
  const LogFormat* recognise_chat_by_later_records(json::Parser& parser, std::size_t turns);
  void read_more();
  void close_part();
  void hand_over_the_rest();
  void give(Part part);

  std::shared_ptr<const std::string> source_;
  const LogFormat* format_;
  json::Splitter splitter_;
  std::shared_ptr<const FileContext> file_context_;
  std::deque<json::Record> peeked_;
  std::vector<json::Record> open_;
  std::size_t open_bytes_ = 0;
  std::unique_ptr<Regrouper> regrouper_;
  std::deque<Part> ready_;
  bool finished_ = false;
  bool gave_any_ = false;
};

/// A file that one thread can read whole, from opening it on.
struct ShortLog {
  Input input;
  std::size_t bytes = 0;
  const LogFormat* format = nullptr;

  void read_each(const ReadOptions& options, json::Parser& parser, const TranscriptSink& sink);
};

/// Streams the parts of many logs. One that cannot be opened gives one part that says why.
class PartStream {
 public:
  /// No input may be a folder.
  explicit PartStream(std::vector<Input> inputs, const LogFormat* format = nullptr)
      : inputs_(std::move(inputs)), format_(format) {}

  std::optional<Part> next();
  /// Reads all that is left, on this thread.
  void read_each(const ReadOptions& options, const TranscriptSink& sink);

  [[nodiscard]] bool is_exhausted() const { return !is_open() && next_input_ == inputs_.size(); }
  /// Like `next`, but gives none at the end of each log. The stream must not be exhausted.
  std::optional<Part> next_of_this_log();
  /// Takes the next of several logs out unopened, if it is short and the last one has ended.
  std::optional<ShortLog> take_short_log();

 private:
  [[nodiscard]] bool is_open() const { return log_ || archive_; }
  void open(Input& input);
  std::optional<Part> next_of_open_input();

  std::vector<Input> inputs_;
  std::size_t next_input_ = 0;
  const LogFormat* format_;
  std::optional<LogReader> log_;
  std::optional<ArchivedLog> archive_;
};

}  // namespace beamcheck
