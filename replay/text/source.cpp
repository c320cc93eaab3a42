#include "replay/text/source.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "replay/text/descriptor.hpp"
#include "replay/text/error.hpp"

namespace beamcheck::io {
namespace {

class FileSource final : public Source {
 public:
  explicit FileSource(const std::string& path)
      : file_(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                          : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (!file_.is_open()) throw Error("cannot open: " + system_cause());
  }

 private:
  std::string_view produce() override {
    for (;;) {
      const auto size = ::read(file_.number(), buffer_.data(), buffer_.size());
      if (size >= 0) return {buffer_.data(), static_cast<std::size_t>(size)};
      if (errno != EINTR) throw Error("cannot read: " + system_cause());
    }
  }

  Descriptor file_;
  // Left unfilled: a small file touches little of it. The kernel copies faster when aligned.
  alignas(64) std::array<char, chunk_bytes> buffer_;
};

class MemorySource final : public Source {
 public:
  explicit MemorySource(std::string bytes) : bytes_(std::move(bytes)), rest_(bytes_) {}

 private:
  std::string_view produce() override {
    const auto chunk = rest_.substr(0, chunk_bytes);
    rest_.remove_prefix(chunk.size());
    return chunk;
  }

  std::string bytes_;
  std::string_view rest_;
};

}  // namespace

std::string_view Source::next() {
  const auto chunk = peeked_.empty() ? pull() : std::exchange(peeked_, {});
  if (chunk.empty() && fault_) std::rethrow_exception(fault_);
  return chunk;
}

bool Source::consume(std::string_view prefix) {
  if (peek(prefix.size()) != prefix) return false;
  peeked_.remove_prefix(prefix.size());
  return true;
}

std::string_view Source::peek(std::size_t count) {
  if (peeked_.empty()) peeked_ = pull();
  while (peeked_.size() < count && !ended_) {
    joined_ = std::string(peeked_);
    joined_ += pull();
    peeked_ = joined_;
  }
  return peeked_.substr(0, count);
}

// A fault is held back until the bytes that were peeked before it have been taken.
std::string_view Source::pull() {
  std::string_view chunk;
  try {
    if (!ended_) chunk = produce();
  } catch (const Error&) {
    fault_ = std::current_exception();
  }
  ended_ = chunk.empty();
  return chunk;
}

std::unique_ptr<Source> file_source(const std::string& path) {
  return std::make_unique<FileSource>(path);
}

std::unique_ptr<Source> memory_source(std::string bytes) {
  return std::make_unique<MemorySource>(std::move(bytes));
}

}  // namespace beamcheck::io
