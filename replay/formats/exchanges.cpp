// One record for each call to the API, with its request and its response.

#include <fmt/format.h>

#include "replay/formats/api_call.hpp"
#include "replay/formats/native.hpp"
#include "replay/formats/stretches.hpp"
#include "replay/games/game_signs.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck {
namespace {

/// A body may have been logged as a string.
json::Node decoded_body(const json::Node& record, std::string_view key, json::Store& store) {
  const json::Node body = record[key];
  if (!body.is_string()) return body;
  const auto decoded = store.decode(*body.value());
  if (!decoded) throw ReadError(fmt::format("{} is not JSON", in_quotes(key)));
  return {*decoded, body.line()};
}

std::string reason_to_skip(const json::Node& record, const Call& call) {
  if (const json::Node game = record["game"]; game && !call.game) {
    return fmt::format("calls to the game {} were skipped",
                       io::excerpt(simdjson::minify(*game.value())));
  }
  if (record.any_of({"request", "response", "action", "status"})) return {};
  if (record["type"] && record["row"]) throw ReadError("expected a call, found a bare action");
  return fmt::format("line {}: a record that is no call was skipped", call.line);
}

void read_logged_request(const json::Node& record, json::Store& store, Call& call) {
  const json::Node request = decoded_body(record, "request", store);
  const auto given = [&](std::string_view key) {
    const json::Node inside = request[key];
    const json::Node beside = record[key];
    if (inside && beside) given_twice(key);
    return inside ? inside : beside;
  };
  call.state = json::digest(given("state"));
  if (const json::Node action = given("action")) call.move = Move::of(action.value());
  note_claims_beside(record, call.notes);
  note_claims_beside(request, call.notes);
}

void read_exchange(const json::Node& record, const SharedActionList& legal_actions,
                   const Dialect& dialect, json::Store& store, Call& call) {
  const auto read_response = [&] {
    std::optional<Abridged> body = whole_body(decoded_body(record, "response", store));
    if (body) body->legal_actions = legal_actions;
    return body;
  };
  call.run = record.label("run");
  call.agent = record.label("agent");
  call.game = game_spelt(record["game"].text());
  call.skipped = reason_to_skip(record, call);
  if (call.skipped.empty()) {
    read_api_call(
        record["status"], [&] { read_logged_request(record, store, call); }, read_response, dialect,
        call);
    call.failed = call.failed || (!call.reply && record["error"]);
  }
  if (call.move) return;
  // An init is never refused, so a refused call without an action is a move that lacks one.
  if (call.reply && call.reply->refused) {
    call.move = Move::of(std::nullopt);
  } else {
    call.kind = Call::Kind::init;
  }
}

/// Whether `beamcheck serve` wrote it, which labels a call with the run that its state names.
bool is_from_our_server(const json::Node& record, const Call& call) {
  if (!call.run.is_string() || !call.game || !record["status"]) return false;
  const json::Node state = record[call.kind == Call::Kind::init ? "response" : "request"]["state"];
  return state["run"].text() == record["run"].text() && state["game"].text() == name(*call.game);
}

tl::expected<Abridged, std::string> parse_exchange(const json::Record& record,
                                                   const Dialect& dialect, json::Store& store) {
  if (record.problem.empty()) {
    auto abridged = parse_abridged(record.text, "/response/legalActions", dialect, store);
    if (abridged && !member(abridged->root, "steps")) return std::move(*abridged);
  }
  return store.parse(record).map([](Element root) { return Abridged{root}; });
}

/// `is_server_log` is whether an earlier stretch showed this to be the server's own log.
CallLog exchanges_in(const Stretch& stretch, const ReadContext& context, bool is_server_log) {
  const Dialect& dialect = context.options.dialect;
  CallLog log{.is_server_log = is_server_log};
  log.calls.reserve(stretch.records.size());
  for (std::size_t i = 0; i < stretch.records.size(); ++i) {
    const json::Record& record = stretch.records[i];
    const auto parsed = parse_exchange(record, dialect, stretch.store);
    if (parsed && member(parsed->root, "steps")) {
      give_native(record, parsed->root, context);
      continue;
    }
    Call& call = log.calls.emplace_back();
    call.line = record.start.line;
    call.record = i;
    if (!parsed) {
      call.problem = parsed.error();
      call.game = game_seen_in({&record, 1});
      continue;
    }
    try {
      const json::Node node(parsed->root, record);
      read_exchange(node, parsed->legal_actions, dialect, stretch.store, call);
      log.is_server_log = log.is_server_log || is_from_our_server(node, call);
    } catch (const ReadError& error) {
      call.problem = error.describe(record);
    }
  }
  return log;
}

void read_exchanges(const ReadContext& context) {
  read_in_stretches(context, [&context, is_server_log = false](const Stretch& stretch) mutable {
    CallLog log = exchanges_in(stretch, context, is_server_log);
    is_server_log = log.is_server_log;
    return log;
  });
}

// A call must not be read as a step of an action list, or its reply would go unchecked.
Likeness recognise_exchange(const json::Node& record) {
  const auto has = [&](std::string_view key) { return record && member(*record.value(), key); };
  return has("response") || has("request") ? Likeness::fair : Likeness::none;
}

Placement place_exchange(const json::Record& record, std::span<const json::Record> /*open*/) {
  const auto found = json::first_key_among(record.text, {"steps", "request", "response", "action"});
  return found.key == "steps" ? Placement::aside : Placement::join;
}

}  // namespace

const LogFormat exchanges_format{.name = "exchanges",
                                 .title = "log of exchanges",
                                 .recognise = recognise_exchange,
                                 .place = place_exchange,
                                 .read = read_exchanges,
                                 .streams = true};

}  // namespace beamcheck
