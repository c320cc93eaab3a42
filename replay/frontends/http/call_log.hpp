#pragma once

#include <mutex>
#include <string>

#include "replay/text/descriptor.hpp"

namespace beamcheck::serve {

/// A name that no other run has, even on another server, and that no player can guess.
std::string random_run_id();

/// The file that `--log` appends to. Any thread may use it.
class CallLog {
 public:
  /// Throws io::Error.
  explicit CallLog(std::string path);

  /// Adds a line, whole or not at all. Once one has failed, all do.
  bool append(std::string line);

  /// Throws io::Error if a line could not be added.
  void close();

 private:
  void note_fault();

  std::string path_;
  io::Descriptor file_;
  std::mutex mutex_;
  std::string fault_;
};

}  // namespace beamcheck::serve
