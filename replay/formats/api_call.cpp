#include "replay/formats/api_call.hpp"

#include <fmt/format.h>

#include "replay/text/terminal.hpp"

namespace beamcheck {
namespace {

bool is_ok_status(const json::Node& status) {
  if (!status || as_integer(*status.value()) == 200) return true;
  return status.text() == "200" || status.text().starts_with("200 ");
}

std::optional<Reply> read_response(const std::optional<Abridged>& body, const Dialect& dialect) {
  if (!body) return std::nullopt;
  auto reply = read_reply(*body, dialect, ReplySource::server);
  if (reply || is_bare_error(body->root)) return reply;
  throw ReadError("the response has none of a reply's keys; say where they are with " +
                  dialect.option("field", "NAME=POINTER"));
}

std::optional<Reply> full_reply_if_any(const BodyReader& response, const Dialect& dialect) try {
  auto reply = read_response(response(), dialect);
  return reply && reply->is_full() ? reply : std::nullopt;
} catch (const ReadError&) {
  return std::nullopt;
}

}  // namespace

void read_api_call(const json::Node& status, const std::function<void()>& read_request,
                   const BodyReader& response, const Dialect& dialect, Call& call) {
  if (is_ok_status(status)) {
    read_request();
    const std::optional<Abridged> body = response();
    call.reply = read_response(body, dialect);
    call.failed = call.failed || (body && !call.reply);
    return;
  }
  if ((call.reply = full_reply_if_any(response, dialect))) return read_request();
  call.failed = true;
  call.rejected = fmt::format("line {}: a call with status {} was skipped", call.line,
                              io::excerpt(simdjson::minify(*status.value())));
  try {
    read_request();
  } catch (const ReadError&) {
    call.move.reset();
  }
  call.notes.clear();
}

}  // namespace beamcheck
