#pragma once

#include <sys/types.h>

#include <string>

#include "replay/conform/implementation.hpp"
#include "replay/text/descriptor.hpp"

namespace beamcheck::conform {

/// A shell command that answers each line with a line. Nothing that it starts outlives this.
class Process {
 public:
  explicit Process(const std::string& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Throws Misbehaviour, after which it can be asked no more; or Untestable if it never ran.
  std::string ask(std::string_view line, Seconds timeout);

  /// Closes its input, and gives it a second to exit by itself.
  void close_and_wait();

 private:
  using Deadline = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

  /// Waits for any stream to be ready, and moves what it can. False once time is up.
  bool pump(Deadline deadline);
  void await_end(Deadline deadline);
  int stop();
  [[noreturn]] void fail(FailureKind fault, const std::string& message);
  [[noreturn]] void report_end(Deadline deadline);
  [[nodiscard]] std::string stderr_excerpt() const;

  pid_t reaper_ = -1;
  io::Descriptor lifeline_;
  io::Descriptor input_;
  io::Descriptor output_;
  io::Descriptor errors_;
  std::string unsent_;
  std::string printed_;
  std::string stderr_tail_;  ///< The end of its standard error.
  bool has_replied_ = false;
};

}  // namespace beamcheck::conform
