#include "replay/conform/http.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <csignal>
#include <future>
#include <thread>

#include "replay/text/terminal.hpp"

namespace beamcheck::conform {

Http::Http(const Url& url, Seconds timeout, std::chrono::milliseconds pause)
    : origin_(url.origin),
      timeout_(timeout),
      pause_(pause),
      client_(std::make_unique<httplib::Client>(url.origin)) {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  // These bound each wait. `call` bounds the whole, and must be the first to run out.
  const auto limit = std::chrono::ceil<std::chrono::seconds>(timeout).count() + 1;
  client_->set_connection_timeout(limit);
  client_->set_read_timeout(limit);
  client_->set_write_timeout(limit);
  client_->set_follow_location(false);
  client_->set_keep_alive(true);
  client_->set_tcp_nodelay(true);
}

Http::~Http() = default;

std::string Http::call(const std::string& path, const std::string& body) {
  if (has_replied_) std::this_thread::sleep_for(pause_);
  httplib::Request request;
  request.method = body.empty() ? "GET" : "POST";
  request.path = path;
  request.body = body;
  request.set_header("User-Agent", "beamcheck");
  if (!body.empty()) request.set_header("Content-Type", "application/json");
  std::string reply;
  request.content_receiver = [&](const char* bytes, std::size_t count, auto /*at*/, auto /*of*/) {
    return reply.append(bytes, count).size() <= max_reply_bytes;
  };
  auto pending = std::async(std::launch::async, [&] { return client_->send(request); });
  const bool late = pending.wait_for(timeout_) == std::future_status::timeout;
  if (late) client_->stop();
  const httplib::Result result = pending.get();

  using httplib::Error;
  const Error error = result.error();
  if (error != Error::Success && error != Error::Read && error != Error::Write &&
      error != Error::Canceled) {
    throw Untestable(fmt::format("cannot reach {} ({})", origin_, httplib::to_string(error)));
  }
  if (reply.size() > max_reply_bytes) {
    throw Misbehaviour(FailureKind::flood,
                       fmt::format("the reply is longer than {} MiB", max_reply_bytes >> 20));
  }
  if (late) {
    throw Misbehaviour(FailureKind::hang,
                       fmt::format("the server gave no reply in {} s", timeout_.count()));
  }
  if (!result) throw Misbehaviour(FailureKind::crash, "the connection ended without a whole reply");
  check_status(result->status, path, reply);
  has_replied_ = true;
  return reply;
}

void Http::check_status(int status, const std::string& path, const std::string& body) {
  if (status == 200) return;
  const bool redirects = status / 100 == 3;
  const std::string message =
      fmt::format("{}{} answers with HTTP status {}{}: \"{}\"", origin_, path, status,
                  redirects ? ", and redirects are not followed" : "", io::excerpt(body, 200));
  const bool turned_away = status == 401 || status == 403 || status == 429;
  if (!has_replied_ || redirects || turned_away) throw Untestable(message);
  throw Misbehaviour(status >= 500 ? FailureKind::crash : FailureKind::junk, message);
}

}  // namespace beamcheck::conform
