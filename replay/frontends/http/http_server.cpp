#include "replay/frontends/http/http_server.hpp"

#include <fmt/format.h>

#include <csignal>
#include <future>

#include "replay/frontends/http/bounded_server.hpp"
#include "replay/frontends/http/connections.hpp"
#include "replay/text/error.hpp"
#include "replay/text/text.hpp"

namespace beamcheck::serve {
namespace {

using Handling = httplib::Server::HandlerResponse;

constexpr const char* json_type = "application/json";

/// So much of a body that is too large is read and dropped: most clients listen only once they have
/// sent it all.
constexpr std::size_t max_drained_bytes = 64 * max_body_bytes;

class ConnectionQueue final : public httplib::TaskQueue {
 public:
  explicit ConnectionQueue(int port) : port_(port) {}

  using Queued = decltype(std::declval<TaskQueue&>().enqueue({}));  // Later versions say `true`.

  Queued enqueue(std::function<void()> serve_client) override {
    connections_.start(serve_client);
    return static_cast<Queued>(true);
  }

  void shutdown() override { connections_.end_all(port_); }

 private:
  int port_;
  Connections connections_;
};

void set_head(const Response& response, httplib::Response& out) {
  out.status = response.status;
  if (!response.allow.empty()) out.set_header("Allow", response.allow);
  if (response.status == 401) out.set_header("WWW-Authenticate", "Bearer");
}

void send(const Response& response, httplib::Response& out) {
  set_head(response, out);
  out.set_content(response.json, json_type);
}

/// For when some of the body is unread, and would be taken for the next request. A provider that
/// reports failure is the only way to make cpp-httplib 0.11 close a connection.
void send_and_close(const Response& response, httplib::Response& out) {
  set_head(response, out);
  out.set_header("Connection", "close");
  out.set_content_provider(
      response.json.size(), json_type,
      [text = response.json](std::size_t /*from*/, std::size_t /*size*/, httplib::DataSink& sink) {
        sink.write(text.data(), text.size());
        return false;
      });
}

Request without_body(const httplib::Request& in) {
  const std::string host = in.get_header_value("Host");
  return {in.method,
          in.path,
          web::query_of(in.target),  // cpp-httplib 0.11 would read `agent=a=b` as `b`.
          tl::unexpected(Rejection{411, "send a body, with a Content-Length or in chunks"}),
          host.empty() ? "" : "http://" + host,
          in.get_header_value("Authorization")};
}

/// Every body is JSON, whatever it is called, and every reply goes out whole and as it is. Left to
/// itself, cpp-httplib parses forms, cuts ranges, and runs Brotli at its slowest setting.
void ignore_negotiation(const httplib::Request& in) {
  auto& request = const_cast<httplib::Request&>(in);  // NOLINT(*-const-cast): it is not const.
  request.headers.erase("Content-Type");
  request.headers.erase("Accept-Encoding");
  request.ranges.clear();
}

/// Answers at once, unless there is a body to read. Without a length, cpp-httplib would wait for
/// one until the client left.
Handling answer_unless_body(const Api& api, const httplib::Request& in, httplib::Response& out) {
  constexpr std::size_t max_matched_path = 256;  // std::regex recurses once for each character.
  ignore_negotiation(in);
  const bool has_body = in.has_header("Content-Length") ||
                        lowercase(in.get_header_value("Transfer-Encoding")) == "chunked";
  const bool takes_body = in.method == "POST" || in.method == "PUT" || in.method == "PATCH";
  if (has_body && takes_body && in.path.size() <= max_matched_path) return Handling::Unhandled;
  const bool is_all_read = has_body ? in.get_header_value("Content-Length") == "0" : !takes_body;
  (is_all_read ? send : send_and_close)(api.answer(without_body(in)), out);
  return Handling::Handled;
}

/// Counts the bytes itself, after decompression: cpp-httplib's own limit misses chunked bodies.
void answer_with_body(const Api& api, const httplib::Request& in, httplib::Response& out,
                      const httplib::ContentReader& read) {
  std::string body;
  std::size_t received = 0;
  const bool is_all_read = read([&](const char* bytes, std::size_t count) {
    received += count;
    if (received <= max_body_bytes) body.append(bytes, count);
    return received <= max_drained_bytes;
  });
  Request request = without_body(in);
  if (received > max_body_bytes || out.status == 413) {
    request.body = tl::unexpected(Rejection{413, "the body is larger than 1 MiB"});
  } else if (!is_all_read) {
    request.body = tl::unexpected(Rejection{400, "the body is cut short, or wrongly encoded"});
  } else {
    request.body = std::move(body);
  }
  (is_all_read ? send : send_and_close)(api.answer(request), out);
}

/// Gives a reason where cpp-httplib turned a request away by itself.
Handling explain_rejection(const httplib::Request& /*in*/, httplib::Response& out) {
  if (out.has_header("Content-Type")) return Handling::Unhandled;
  const char* const reason = out.status == 414  ? "the URL is too long"
                             : out.status < 500 ? "the request is not valid HTTP"
                                                : "the server could not answer";
  send(response_to({out.status, reason}), out);
  return Handling::Handled;
}

void route(httplib::Server& server, const Api& api) {
  server.set_pre_routing_handler([&api](const httplib::Request& in, httplib::Response& out) {
    return answer_unless_body(api, in, out);
  });
  const httplib::Server::HandlerWithContentReader with_body =
      std::bind_front(answer_with_body, std::cref(api));
  const std::string any_path = R"([\s\S]*)";
  server.Post(any_path, with_body).Put(any_path, with_body).Patch(any_path, with_body);
  server.set_error_handler(httplib::Server::HandlerWithResponse(explain_rejection));
}

/// Returns the port.
int start_listening(httplib::Server& server, const std::string& host, int port) {
  const auto listener = std::make_shared<int>(-1);
  // The default, SO_REUSEPORT, would let two servers share a port.
  server.set_socket_options([listener](int socket) {
    const int on = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    *listener = socket;
  });
  const int bound =
      port == 0 ? server.bind_to_any_port(host) : (server.bind_to_port(host, port) ? port : -1);
  // The backlog is built into cpp-httplib, at 5; listening again raises it.
  if (bound > 0 && ::listen(*listener, SOMAXCONN) == 0) return bound;
  const std::string cause = *listener < 0         ? "there is no such host"
                            : errno == EADDRINUSE ? "the port is already in use"
                                                  : io::system_cause();
  throw io::Error(fmt::format("cannot listen on {}, port {}: {}", host, port, cause));
}

/// Threads that start later inherit the mask, so these signals come only to `sigwait`.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
  ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

}  // namespace

void serve_http(const Api& api, const std::string& host, int port,
                const std::function<void(const std::string&)>& on_listening) {
  const sigset_t stop_signals = block_stop_signals();
  BoundedServer server;
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(1'000'000);
  server.set_keep_alive_timeout(120);  // Seconds. A model may think long between two moves.
  route(server, api);
  const int bound = start_listening(server, host, port);
  server.new_task_queue = [bound] { return new ConnectionQueue(bound); };
  const bool is_ipv6 = host.find(':') != std::string::npos;
  on_listening(fmt::format("http://{}:{}", is_ipv6 ? '[' + host + ']' : host, bound));

  auto accepting = std::async(std::launch::async, [&] {
    const bool was_stopped = server.listen_after_bind();
    stop_serving();
    return was_stopped;
  });
  // `stop` does nothing until the server runs.
  constexpr std::chrono::milliseconds moment(1);
  while (!server.is_running() && accepting.wait_for(moment) == std::future_status::timeout) {
  }
  int signal = 0;
  ::sigwait(&stop_signals, &signal);
  server.stop();
  if (!accepting.get()) throw io::Error("the server could accept no more connections");
}

void stop_serving() { ::kill(::getpid(), SIGTERM); }

}  // namespace beamcheck::serve
