#include "replay/conform/process_reaper.hpp"

#include <poll.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <tuple>

namespace beamcheck::conform {
namespace {

void set_signals(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ}) {
    std::ignore = std::signal(signal, handler);
  }
}

[[noreturn]] void exec_command(const std::string& command,
                               const std::array<io::Descriptor, 3>& streams) {
  ::setpgid(0, 0);
  set_signals(SIG_DFL);
  for (int number = 0; number < 3; ++number) ::dup2(streams[number].number(), number);
  ::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  ::_exit(status_not_found);
}

/// Leaves it unreaped, so that its number cannot pass to another process.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return ::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/// False if there is none, or no /proc in which to find them.
bool kill_children() {
  bool any = false;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    std::string stat;  // "pid (name) state parent ...", where the name can hold anything.
    std::getline(std::ifstream(entry.path() / "stat"), stat, '\0');
    pid_t pid = 0;
    pid_t parent = 0;
    char state = 0;
    std::istringstream(stat) >> pid;
    std::istringstream(stat.substr(stat.rfind(')') + 1)) >> state >> parent;
    if (pid > 0 && parent == ::getpid()) any |= ::kill(pid, SIGKILL) == 0;
  }
  return any;
}

/// Those that left the command's process group come to the reaper as their parents die.
void kill_orphans() {
  for (;;) {
    const pid_t reaped = ::waitpid(-1, nullptr, WNOHANG);
    if (reaped > 0) continue;
    if (reaped < 0 || !kill_children()) return;
    ::wait(nullptr);
  }
}

}  // namespace

void run_reaper(const std::string& command, std::array<io::Descriptor, 3>& streams,
                const io::Descriptor& lifeline) {
  set_signals(SIG_IGN);
  std::ignore = std::signal(SIGCHLD, SIG_DFL);
  ::setpgid(0, 0);
#ifdef __linux__
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
  const pid_t child = ::fork();
  if (child < 0) ::_exit(status_not_executable);
  if (child == 0) exec_command(command, streams);
  ::setpgid(child, child);
  for (io::Descriptor& stream : streams) stream.close();

  constexpr int milliseconds_between_looks = 10;
  pollfd watch{lifeline.number(), POLLIN, 0};
  while (!has_ended(child) && ::poll(&watch, 1, milliseconds_between_looks) <= 0) {
  }
  ::kill(-child, SIGKILL);
  ::kill(child, SIGKILL);
  int status = 0;
  ::waitpid(child, &status, 0);
  kill_orphans();
  ::_exit(WIFEXITED(status) ? WEXITSTATUS(status) : status_of_signals + WTERMSIG(status));
}

}  // namespace beamcheck::conform
