#include "replay/frontends/http/call_log.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>

#include "replay/text/error.hpp"

namespace beamcheck::serve {
namespace {

/// Whether a file ends in mid-line, as a crash may leave it.
bool ends_in_mid_line(const std::string& path) {
  if (std::error_code unused; !std::filesystem::is_regular_file(path, unused)) return false;
  std::ifstream file(path, std::ios::binary);
  if (file.get() == 0x1F && file.get() == 0x8B) {
    throw io::Error(fmt::format("cannot append to {}: it is gzipped", path));
  }
  char last = '\n';
  file.clear();
  file.seekg(-1, std::ios::end).get(last);
  return last != '\n';
}

}  // namespace

std::string random_run_id() {
  std::array<std::uint64_t, 2> bits{};
  if (::getentropy(bits.data(), sizeof bits) != 0)
    throw io::Error("cannot make a run's id: " + io::system_cause());
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

CallLog::CallLog(std::string path) : path_(std::move(path)) {
  file_ = io::Descriptor(::open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  if (!file_.is_open()) {
    note_fault();
  } else if (ends_in_mid_line(path_)) {
    append("");
  }
  if (!fault_.empty()) throw io::Error(fault_);
}

bool CallLog::append(std::string line) {
  line += '\n';
  const std::lock_guard lock(mutex_);
  std::size_t done = 0;
  while (fault_.empty() && done < line.size()) {
    const ssize_t count = ::write(file_.number(), line.data() + done, line.size() - done);
    if (count >= 0) {
      done += count;
    } else if (errno != EINTR) {
      note_fault();
    }
  }
  if (done > 0 && done < line.size()) {
    const off_t start = ::lseek(file_.number(), -static_cast<off_t>(done), SEEK_CUR);
    if (::ftruncate(file_.number(), start) != 0) fault_ += "; its last line is cut short";
  }
  return fault_.empty();
}

void CallLog::close() {
  const std::lock_guard lock(mutex_);
  if (!file_.close() && fault_.empty()) note_fault();
  if (!fault_.empty()) throw io::Error(fault_);
}

void CallLog::note_fault() {
  fault_ = fmt::format("cannot write the log {}: {}", path_, io::system_cause());
}

}  // namespace beamcheck::serve
