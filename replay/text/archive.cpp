#include "replay/text/archive.hpp"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <unordered_set>

#include "replay/text/descriptor.hpp"
#include "replay/text/error.hpp"
#include "replay/text/record.hpp"

namespace beamcheck::io {
namespace {

// Real logs expand some 10 to 50 times, and deflate can reach 1,000.
constexpr std::int64_t most_growth_of_a_member = 200;
constexpr std::int64_t most_growth_of_all = 1000;
constexpr std::int64_t member_always_allowed = json::max_record_bytes;
constexpr std::int64_t all_always_allowed = std::int64_t{1} << 30;
constexpr int most_restarts = 100;

/// libarchive gives names in the thread's locale, and none at all where that cannot spell them.
auto in_utf8_locale() {
  static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  return absl::Cleanup([before = ::uselocale(utf8)] { ::uselocale(before); });
}

}  // namespace

/// Follows the archive's directory. Where that is lost, or leads to a damaged header, it goes on by
/// searching the bytes for the members' own headers.
class ZipCursor {
 public:
  explicit ZipCursor(const Input& input)
      : input_(input),
        file_(input.content ? -1 : ::open(input.name.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (!input.content && !file_.is_open()) {
      fault_ = "cannot open: " + system_cause();
      return;
    }
    size_ = input.content ? std::ssize(*input.content) : ::lseek(file_.number(), 0, SEEK_END);
    allowance_ = all_always_allowed + most_growth_of_all * size_;
    const auto locale = in_utf8_locale();
    if (open_directory()) return;
    fault_ = "the archive is cut short, so some of its members may be missing";
    search_from(0);
  }

  /// The next member's name; none at the end.
  std::optional<std::string> next() {
    const auto locale = in_utf8_locale();
    // A member with no stated size must be decompressed to find its end.
    if (entry_ != nullptr && !has_size() && !drain()) search_from(position() + 1);
    if (!content_fault_.empty() && restarts_ == 0) return_to_directory();
    content_fault_.clear();
    expanded_ = 0;
    while (zip_) {
      const int status = archive_read_next_header(zip_.get(), &entry_);
      ++headers_read_;
      if (status == ARCHIVE_EOF) break;
      const char* const name = status >= ARCHIVE_WARN ? archive_entry_pathname(entry_) : nullptr;
      is_at_start_ = is_at_start_ && status == ARCHIVE_FATAL;
      if (name != nullptr) return name;
      if (fault_.empty()) fault_ = "a member of the archive is lost: " + cause();
      if (status == ARCHIVE_FATAL) search_from(is_at_start_ ? 0 : position() + 1);
    }
    entry_ = nullptr;
    return std::nullopt;
  }

  /// Empty at the member's end, and at a fault.
  std::string_view read() {
    const std::int64_t limit = std::min(
        allowance_ + expanded_, std::max(member_always_allowed, most_growth_of_a_member * size_));
    if (std::max<std::int64_t>(expanded_, archive_entry_size(entry_)) > limit) {
      content_fault_ = fmt::format(
          "it expands to over {} MiB, out of all proportion to the archive", limit >> 20);
    }
    if (!content_fault_.empty()) return {};
    const la_ssize_t size = archive_read_data(zip_.get(), buffer_.data(), buffer_.size());
    if (size < 0) content_fault_ = "it is damaged: " + cause();
    if (size <= 0) return {};
    expanded_ += size;
    allowance_ -= size;
    return {buffer_.data(), static_cast<std::size_t>(size)};
  }

  [[nodiscard]] const std::string& fault() const { return fault_; }
  [[nodiscard]] const std::string& content_fault() const { return content_fault_; }

 private:
  archive* renew() {
    zip_.reset(archive_read_new());
    if (!zip_) throw std::bad_alloc();
    return zip_.get();
  }

  bool open_at(std::int64_t offset) {
    start_ = offset;
    if (const auto& bytes = input_.content) {
      const std::string_view rest = std::string_view(*bytes).substr(offset);
      return archive_read_open_memory(zip_.get(), rest.data(), rest.size()) == ARCHIVE_OK;
    }
    ::lseek(file_.number(), offset, SEEK_SET);
    return archive_read_open_fd(zip_.get(), file_.number(), chunk_bytes) == ARCHIVE_OK;
  }

  bool open_directory() {
    archive_read_support_format_zip_seekable(renew());
    return open_at(0);
  }

  /// Newer versions of libarchive read nothing more after damaged content.
  void return_to_directory() {
    if (++returns_ > most_restarts || !open_directory()) return;
    for (std::size_t i = 0; i < headers_read_; ++i) archive_read_next_header(zip_.get(), &entry_);
  }

  void search_from(std::int64_t offset) {
    is_at_start_ = false;
    // Setting the format stops libarchive from requiring a zip signature at the offset.
    archive_read_set_format(renew(), ARCHIVE_FORMAT_ZIP);
    if (offset >= size_ || ++restarts_ > most_restarts || !open_at(offset)) zip_.reset();
  }

  bool drain() {
    while (!read().empty()) continue;
    return content_fault_.empty();
  }

  [[nodiscard]] bool has_size() const { return archive_entry_size_is_set(entry_) != 0; }
  [[nodiscard]] std::int64_t position() const {
    return start_ + archive_filter_bytes(zip_.get(), -1);
  }

  [[nodiscard]] std::string cause() const {
    const char* const words = archive_error_string(zip_.get());
    return std::string(absl::StripAsciiWhitespace(words != nullptr ? words : "it is cut short"));
  }

  const Input& input_;
  Descriptor file_;
  std::unique_ptr<archive, decltype(&archive_read_free)> zip_{nullptr, archive_read_free};
  archive_entry* entry_ = nullptr;
  std::int64_t size_ = 0;
  std::int64_t start_ = 0;      ///< Of the bytes that `zip_` reads.
  std::int64_t expanded_ = 0;   ///< Of this member.
  std::int64_t allowance_ = 0;  ///< How much more all the members may expand to.
  std::size_t headers_read_ = 0;
  int restarts_ = 0;  ///< Of the search for headers, so 0 while the directory is followed.
  int returns_ = 0;
  bool is_at_start_ = true;  ///< Then a fault may be the directory's.
  std::string fault_;
  std::string content_fault_;
  std::array<char, chunk_bytes> buffer_;
};

namespace {

class MemberSource final : public Source {
 public:
  explicit MemberSource(ZipCursor& cursor) : cursor_(cursor) {}

 private:
  std::string_view produce() override {
    const std::string_view chunk = cursor_.read();
    if (!cursor_.content_fault().empty()) throw Error(cursor_.content_fault());
    return chunk;
  }

  ZipCursor& cursor_;
};

}  // namespace

Archive::Archive(Input input) : input_(std::move(input)) {
  const auto cursor = std::make_unique<ZipCursor>(input_);
  while (auto name = cursor->next()) names_.push_back(std::move(*name));
  fault_ = cursor->fault();
  std::unordered_set<std::string_view> later;
  for (auto name = names_.rbegin(); name != names_.rend(); ++name) {
    if (!later.insert(*name).second) name->clear();
  }
}

ArchiveReader::ArchiveReader(std::shared_ptr<const Archive> archive)
    : archive_(std::move(archive)), cursor_(std::make_unique<ZipCursor>(archive_->input_)) {}
ArchiveReader::ArchiveReader(ArchiveReader&& other) noexcept = default;
ArchiveReader& ArchiveReader::operator=(ArchiveReader&& other) noexcept = default;
ArchiveReader::~ArchiveReader() = default;

std::optional<std::string_view> ArchiveReader::next() {
  const std::vector<std::string>& names = archive_->names();
  while (next_index_ < names.size()) {
    const std::string& name = names[next_index_++];
    const auto found = cursor_->next();
    if (!found || (!name.empty() && found != name))
      throw Error("the archive changed while it was being read");
    if (!name.empty()) return name;
  }
  return std::nullopt;
}

std::unique_ptr<Source> ArchiveReader::content() {
  return std::make_unique<MemberSource>(*cursor_);
}

const std::string& ArchiveReader::content_fault() const { return cursor_->content_fault(); }

}  // namespace beamcheck::io
