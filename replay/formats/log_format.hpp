#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "replay/reconstruct/reconstruct.hpp"
#include "replay/text/node.hpp"
#include "replay/text/splitter.hpp"
#include "replay/text/text_input.hpp"

namespace beamcheck {
namespace io {
class Archive;
}

struct LogFormat;

/// What lies outside a part's records, and is needed to read them.
struct FileContext {
  json::Document agent = {};                        ///< As the file's heading names it.
  std::shared_ptr<const io::Archive> archive = {};  ///< If the part is one of its members.
};

/// A piece of a file that can be read without the rest, and so on any thread.
struct Part {
  std::shared_ptr<const std::string> source;  ///< The parts of one file share the pointer.
  const LogFormat* format = nullptr;
  std::vector<json::Record> records;  ///< Never empty.
  std::shared_ptr<const FileContext> file_context = {};
  std::string member = {};  ///< Its name in an archive.
  bool is_on_disk = false;  ///< Then `source` is a path.
  /// For a format that `streams`, the rest of a long file.
  std::shared_ptr<json::Splitter> rest = {};

  /// Of `records`.
  [[nodiscard]] std::size_t bytes() const;
  /// Moves the next record out, of `records` and then of `rest`.
  std::optional<json::Record> take_record();

  std::size_t records_taken = 0;
  std::size_t bytes_unreported = 0;  ///< No transcript accounts for them yet.
};

/// All that a format needs to read one part, and where its transcripts go.
struct ReadContext {
  Part& part;
  const ReadOptions& options;
  json::Parser& parser;
  const TranscriptSink& sink;

  /// Gives the transcript its source and, unless it has one, its format.
  void give(Transcript& transcript) const;
  void give_runs(CallLog log) const;
  void give_runs(const Conversation& conversation, json::Store& store) const;
  void give_problem(std::size_t line, std::string problem, json::Document agent = {}) const;
  /// For what reconstruction gives.
  [[nodiscard]] TranscriptSink sink_for_runs() const;
};

/// How closely a record matches a format, in rising order. The best match is chosen.
enum class Likeness : std::uint8_t {
  none,
  faint,    ///< A later record may tell better.
  weak,     ///< It has a key that many logs have.
  fair,     ///< It has a general shape, such as that of a message or an exchange.
  strong,   ///< It has this format's own keys.
  sure,     ///< It has the marks of one harness, or holds a whole game or chat.
  certain,  ///< It has `steps`, as a transcript does, but they bear another format's marks.
};

/// Which part a record goes into.
enum class Placement : std::uint8_t {
  join,     ///< The open one.
  restart,  ///< A new one, which stays open.
  alone,    ///< One of its own, after the open one.
  aside,    ///< One of its own, while the open one stays open.
  drop,     ///< None: the open one is already past a limit.
};

/// For a format in which every record is a part of its own.
inline Placement place_alone(const json::Record& /*record*/,
                             std::span<const json::Record> /*open*/) {
  return Placement::alone;
}

/// What a member of a zip archive is to a format.
enum class MemberRole : std::uint8_t {
  other,
  heading,
  log,
  stray,  ///< It is read as a log, but does not show that the archive is of this format.
};

/// Merges, splits or drops a file's parts, where that depends on the parts before them.
class Regrouper {
 public:
  virtual ~Regrouper() = default;
  virtual void add(Part part, std::deque<Part>& ready) = 0;
  virtual void finish(std::deque<Part>& ready) = 0;
};

/// One kind of log. A new one is a file that defines this, and a row in `log_formats`.
struct LogFormat {
  std::string_view name;   ///< As `--from` takes it, and as reports give it.
  std::string_view title;  ///< What a message calls such a file.
  std::array<std::string_view, 2> extensions = {};  ///< For a search to take, beside JSON's.

  Likeness (*recognise)(const json::Node& record) = nullptr;
  /// Splitting is the only serial work, so this must not parse. If null, a file is one part.
  Placement (*place)(const json::Record& record, std::span<const json::Record> open) = nullptr;
  /// Gives at least one transcript, unless the part is only what stood around the others.
  void (*read)(const ReadContext& context) = nullptr;
  /// Only files of chats have one.
  std::unique_ptr<Regrouper> (*regroup)() = nullptr;

  /// Whether `read` uses `Part::take_record`, so that a long part need not be held in memory.
  bool streams = false;

  /// For a format that comes in archives.
  MemberRole (*role_of_member)(std::string_view name) = nullptr;
  /// For a format that names its agent once, apart from the parts.
  json::Document (*agent_in_heading)(const json::Node& heading) = nullptr;

  /// A log that is not JSON has these two in place of `recognise` and `place`.
  bool (*recognise_text)(std::string_view start) = nullptr;
  std::vector<json::Record> (*split_text)(io::TextInput& input) = nullptr;
};

extern const LogFormat native_format;
extern const LogFormat actions_format;
extern const LogFormat levels_format;
extern const LogFormat exchanges_format;
extern const LogFormat har_format;
extern const LogFormat chat_format;
extern const LogFormat event_stream_format;
extern const LogFormat ktane_format;
extern const LogFormat claude_code_format;
extern const LogFormat codex_format;
extern const LogFormat inspect_format;
extern const LogFormat gemini_format;
extern const LogFormat langchain_format;
extern const LogFormat vercel_format;
extern const LogFormat bedrock_format;
extern const LogFormat atif_format;
extern const LogFormat otel_format;
extern const LogFormat mcp_format;
extern const LogFormat sharegpt_format;
extern const LogFormat mini_swe_agent_format;
extern const LogFormat mitmproxy_format;
/// For a file whose start is like no format. Any native transcripts in it are still read.
extern const LogFormat unknown_format;

/// Of formats that a record is equally like, the first wins; but any wins over `chat`.
std::span<const LogFormat* const> log_formats();
/// The names that `ReadOptions::from` takes.
std::vector<std::string_view> format_names();
/// Null if there is none.
const LogFormat* format_named(std::string_view name);
/// The endings of the files that a search takes from a folder.
std::vector<std::string_view> log_extensions();

struct Recognition {
  const LogFormat* format = &unknown_format;
  Likeness likeness = Likeness::none;
};
Recognition recognise(Element record);

/// Null if the heading cannot be read, or names none.
json::Document agent_named_in(const json::Record& heading, const LogFormat& format);

/// What is said of a file whose reading used up the memory.
inline constexpr const char* out_of_memory =
    "there is not enough memory to read the rest of this log";

/// Gives each of a part's transcripts to `sink`, which must be done with it when it returns.
void read_part(Part& part, const ReadOptions& options, json::Parser& parser,
               const TranscriptSink& sink);

}  // namespace beamcheck
