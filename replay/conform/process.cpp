#include "replay/conform/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "replay/conform/process_reaper.hpp"
#include "replay/text/error.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck::conform {
namespace {

constexpr std::size_t stderr_bytes_kept = 600;

struct Pipe {
  io::Descriptor reader;
  io::Descriptor writer;

  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) throw Untestable("cannot make a pipe: " + io::system_cause());
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    reader = io::Descriptor(ends[0]);
    writer = io::Descriptor(ends[1]);
  }
};

void read_some(io::Descriptor& from, std::string& into) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = ::read(from.number(), buffer.data(), buffer.size());
  if (count > 0) {
    into.append(buffer.data(), count);
  } else if (count == 0 || errno != EINTR) {
    from.close();
  }
}

void write_some(io::Descriptor& to, std::string& unsent) {
  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  const ssize_t count = ::write(to.number(), unsent.data(), unsent.size());
  if (count >= 0) {
    unsent.erase(0, count);
  } else if (errno != EINTR && errno != EAGAIN) {
    to.close();
  }
  std::ignore = std::signal(SIGPIPE, handler);
}

std::string describe_exit(int status) {
  if (status <= status_of_signals || status >= status_of_signals + NSIG) {
    return fmt::format("exited with status {}", status);
  }
  const int signal = status - status_of_signals;
  return fmt::format("ended on signal {} ({})", signal, ::strsignal(signal));
}

}  // namespace

Process::Process(const std::string& command) {
  Pipe input;
  Pipe output;
  Pipe errors;
  Pipe lifeline;
  reaper_ = ::fork();
  if (reaper_ < 0) throw Untestable("cannot start the program: " + io::system_cause());
  if (reaper_ == 0) {
    for (auto* ours : {&input.writer, &output.reader, &errors.reader, &lifeline.writer}) {
      ours->close();
    }
    std::array streams{std::move(input.reader), std::move(output.writer), std::move(errors.writer)};
    run_reaper(command, streams, lifeline.reader);
  }
  input_ = std::move(input.writer);
  output_ = std::move(output.reader);
  errors_ = std::move(errors.reader);
  lifeline_ = std::move(lifeline.writer);
  ::fcntl(input_.number(), F_SETFL, O_NONBLOCK);
}

Process::~Process() { stop(); }

std::string Process::ask(std::string_view line, Seconds timeout) {
  const Deadline deadline = std::chrono::steady_clock::now() + timeout;
  unsent_.append(line).push_back('\n');
  while (printed_.find('\n') == std::string::npos) {
    if (printed_.size() > max_reply_bytes) {
      fail(FailureKind::flood,
           fmt::format("the program printed more than {} MiB without ending its line",
                       max_reply_bytes >> 20));
    }
    if (!output_.is_open()) report_end(deadline);
    if (!pump(deadline)) {
      fail(FailureKind::hang,
           fmt::format("the program gave no reply in {} s (does it end each reply "
                       "with a newline, and flush it?)",
                       timeout.count()));
    }
  }
  has_replied_ = true;
  if (printed_.find_first_not_of(" \t\r\n", printed_.find('\n')) != std::string::npos) {
    fail(FailureKind::flood,
         fmt::format("the program printed more than one line for one request: \"{}\"",
                     io::excerpt(printed_, 200)));
  }
  return std::exchange(printed_, {});
}

void Process::close_and_wait() {
  input_.close();
  await_end(std::chrono::steady_clock::now() + Seconds(1));
}

bool Process::pump(Deadline deadline) {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
  if (left.count() <= 0) return false;
  std::array<pollfd, 3> streams{{{unsent_.empty() ? -1 : input_.number(), POLLOUT, 0},
                                 {output_.number(), POLLIN, 0},
                                 {errors_.number(), POLLIN, 0}}};
  ::poll(streams.data(), streams.size(), static_cast<int>(left.count()));
  if (streams[0].revents != 0) write_some(input_, unsent_);
  if (streams[1].revents != 0) read_some(output_, printed_);
  if (streams[2].revents != 0) read_some(errors_, stderr_tail_);
  stderr_tail_.erase(0, stderr_tail_.size() - std::min(stderr_tail_.size(), stderr_bytes_kept));
  return true;
}

void Process::await_end(Deadline deadline) {
  while ((output_.is_open() || errors_.is_open()) && pump(deadline)) printed_.clear();
}

int Process::stop() {
  lifeline_.close();
  int status = 0;
  while (reaper_ > 0 && ::waitpid(reaper_, &status, 0) < 0 && errno == EINTR) {
  }
  reaper_ = -1;
  return WEXITSTATUS(status);
}

void Process::fail(FailureKind fault, const std::string& message) {
  stop();
  throw Misbehaviour(fault, message + stderr_excerpt());
}

void Process::report_end(Deadline deadline) {
  await_end(deadline);
  if (errors_.is_open()) fail(FailureKind::crash, "the program closed its output without a reply");
  const int status = stop();
  if (!has_replied_ && (status == status_not_found || status == status_not_executable)) {
    throw Untestable("cannot start the program" + stderr_excerpt());
  }
  fail(FailureKind::crash, fmt::format("the program {} without a reply", describe_exit(status)));
}

std::string Process::stderr_excerpt() const {
  const std::string text = stderr_tail_.substr(0, stderr_tail_.find_last_not_of('\n') + 1);
  return text.empty() ? "" : "; its standard error ends:\n" + text;
}

}  // namespace beamcheck::conform
