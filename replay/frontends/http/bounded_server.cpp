#include "replay/frontends/http/bounded_server.hpp"

#ifndef CPPHTTPLIB_HEADER_MAX_COUNT

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <string_view>

#include "replay/frontends/http/api.hpp"
#include "replay/text/descriptor.hpp"

namespace beamcheck::serve {
namespace {

constexpr std::size_t max_head_bytes = std::size_t{64} << 10;

// Which of these functions a stream must have depends on the version, so none says `override`.
// NOLINTBEGIN(modernize-use-override, readability-convert-member-functions-to-static)
class BoundedStream final : public httplib::Stream {
 public:
  BoundedStream(socket_t socket, time_t patience) : socket_(socket), patience_(patience) {}

  bool wait_for_request(time_t seconds) {
    is_in_head_ = true;
    line_bytes_ = 0;
    return !unread_.empty() || is_ready(POLLIN, seconds);
  }

  void end_head() { is_in_head_ = false; }

  /// Most clients listen only once they have sent everything, so some more is read and dropped.
  void refuse_if_too_long() {
    if (!is_too_long()) return;
    const Response response =
        response_to(is_in_head_ ? Rejection{431, "the request's headers are larger than 64 KiB"}
                                : Rejection{400, "a line between the body's chunks is too long"});
    send(
        fmt::format("HTTP/1.1 {} Too Large\r\nConnection: close\r\nContent-Length: {}\r\n"
                    "Content-Type: application/json\r\n\r\n{}",
                    response.status, response.json.size(), response.json));
    ::shutdown(socket_, SHUT_WR);
    for (std::size_t dropped = 0; dropped < 16 * max_body_bytes && receive() > 0;)
      dropped += unread_.size();
  }

  [[nodiscard]] bool is_too_long() const { return line_bytes_ > max_head_bytes; }

  // cpp-httplib reads lines a byte at a time. The lines of the head count as one.
  ssize_t read(char* bytes, std::size_t size) {
    if (is_too_long()) return -1;
    if (unread_.empty()) {
      if (const ssize_t count = receive(); count <= 0) return count;
    }
    const std::size_t count = unread_.copy(bytes, size);
    unread_.remove_prefix(count);
    line_bytes_ = is_in_head_ || (size == 1 && bytes[0] != '\n') ? line_bytes_ + count : 0;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) {
    return is_too_long() ? -1 : send({bytes, size});
  }

  [[nodiscard]] bool is_readable() const { return !unread_.empty() || is_ready(POLLIN, patience_); }
  [[nodiscard]] bool is_writable() const { return is_ready(POLLOUT, patience_); }
  [[nodiscard]] bool wait_readable() const { return is_readable(); }
  [[nodiscard]] bool wait_writable() const { return is_writable(); }
  [[nodiscard]] socket_t socket() const { return socket_; }
  [[nodiscard]] time_t duration() const { return 0; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}

 private:
  [[nodiscard]] bool is_ready(short event, time_t seconds) const {
    pollfd wanted{socket_, event, 0};
    int ready = 0;
    while ((ready = ::poll(&wanted, 1, static_cast<int>(1000 * seconds))) < 0 && errno == EINTR) {
    }
    return ready > 0;
  }

  ssize_t receive() {
    if (!is_ready(POLLIN, patience_)) return -1;
    const ssize_t count = ::recv(socket_, buffer_.data(), buffer_.size(), 0);
    unread_ = {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
    return count;
  }

  ssize_t send(std::string_view bytes) {  // NOLINT(readability-make-member-function-const)
    for (std::string_view rest = bytes; !rest.empty();) {
      const ssize_t count =
          is_writable() ? ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL) : -1;
      if (count < 0) return -1;
      rest.remove_prefix(count);
    }
    return std::ssize(bytes);
  }

  socket_t socket_;
  time_t patience_;  ///< Seconds.
  std::array<char, 4096> buffer_{};
  std::string_view unread_;
  bool is_in_head_ = true;
  std::size_t line_bytes_ = 0;
};
// NOLINTEND(modernize-use-override, readability-convert-member-functions-to-static)

}  // namespace

/// False if the connection is to end.
template <class Connection>
bool BoundedServer::answer_one(Connection& connection) {
  const auto on_head = [&](httplib::Request& /*request*/) { connection.end_head(); };
  bool is_closed = false;
  bool worked = false;
  if constexpr (requires { process_request(connection, false, is_closed, on_head); }) {
    worked = process_request(connection, false, is_closed, on_head);
  } else {
    worked = process_request(connection, "", 0, "", 0, false, is_closed, on_head);
  }
  return worked && !is_closed && !connection.is_too_long();
}

bool BoundedServer::process_and_close_socket(socket_t socket) {
  const io::Descriptor closes_it(socket);
  BoundedStream stream(socket, read_timeout_sec_);
  while (svr_sock_ != INVALID_SOCKET && stream.wait_for_request(keep_alive_timeout_sec_) &&
         answer_one(stream)) {
  }
  stream.refuse_if_too_long();
  ::shutdown(socket, SHUT_RDWR);
  return true;
}

}  // namespace beamcheck::serve

#endif
