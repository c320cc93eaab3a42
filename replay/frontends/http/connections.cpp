#include "replay/frontends/http/connections.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>

namespace beamcheck::serve {
namespace {

bool is_socket_on(int descriptor, int port) {
  sockaddr_in6 address{};  // The port has the same place in an IPv4 address.
  socklen_t size = sizeof address;
  return ::getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &size) == 0 &&
         (address.sin6_family == AF_INET || address.sin6_family == AF_INET6) &&
         ntohs(address.sin6_port) == port;
}

/// cpp-httplib would wait for every client to leave, and does not say which sockets are theirs.
void hang_up(int port) {
  const long descriptors = std::min(::sysconf(_SC_OPEN_MAX), 1L << 16);
  for (int descriptor = 0; descriptor < descriptors; ++descriptor) {
    if (is_socket_on(descriptor, port)) ::shutdown(descriptor, SHUT_RDWR);
  }
}

}  // namespace

void Connections::start(const std::function<void()>& serve_client) {
  const auto run = [this, serve_client] {
    serve_client();
    end_one();
  };
  {
    const std::lock_guard lock(mutex_);
    ++open_;
  }
  try {
    std::thread(run).detach();
  } catch (const std::system_error&) {
    run();  // With no thread to be had, new clients wait their turn.
  }
}

void Connections::end_all(int port) {
  constexpr std::chrono::milliseconds grace(200);
  const auto all_ended = [this] { return open_ == 0; };
  std::unique_lock lock(mutex_);
  if (ended_.wait_for(lock, grace, all_ended)) return;
  hang_up(port);
  ended_.wait(lock, all_ended);
}

void Connections::end_one() {
  const std::lock_guard lock(mutex_);
  --open_;
  ended_.notify_all();
}

}  // namespace beamcheck::serve
