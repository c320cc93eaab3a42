// The server without its sockets. The input is a conversation in the line protocol, and its first
// line is also a body for each game's action route, a path and a query.

#include <cstdint>
#include <nlohmann/json.hpp>
#include <vector>

#include "beamcheck/game.hpp"
#include "fuzz/parsers/require.hpp"
#include "fuzz/parsers/thorough.hpp"
#include "replay/frontends/http/api.hpp"
#include "replay/frontends/http/line_protocol.hpp"
#include "replay/text/parser.hpp"

namespace beamcheck::fuzz {
namespace {

using json::Document;

Document parsed_reply(const std::string& text) {
  Document reply = Document::parse(text, nullptr, false);
  require(reply.is_object() && text.find('\n') == std::string::npos,
          "a reply is one line of strict JSON", text);
  return reply;
}

/// Gives the reply, which is checked along with its line in the log.
Document checked_answer(const serve::Request& request) {
  std::vector<std::string> log;
  const serve::Recorder recorder = [&](std::string line) {
    log.push_back(std::move(line));
    return true;
  };
  const serve::Response response = serve::Api({}, recorder).answer(request);
  Document reply = parsed_reply(response.json);
  require(response.status == 200 || (response.status / 100 == 4 && reply.contains("reason")),
          "a request is answered, or gets a 4xx and a reason", response.json);
  require(log.size() == 1 || !reply.contains("legalActions"), "a call is logged", response.json);
  for (const std::string& line : log) {
    json::Record record;
    record.text = line;
    require(json::Parser().parse(record) && line.find('\n') == std::string::npos,
            "a logged call is one line that can be read", line);
  }
  return reply;
}

bool is_past_counting(const Document& state) {
  return std::max({state.value("edits", 0), state.value("score", 0), state.value("strikes", 0)}) >=
         max_resumed_count;
}

void check_play_goes_on(const std::string& path, const Document& reply) {
  if (!reply.contains("state") || is_past_counting(reply["state"])) return;
  const Document& legal = reply["legalActions"];
  const Document body{{"state", reply["state"]},
                      {"action", legal.empty() ? Document() : legal.back()}};
  const Document next = checked_answer({"POST", path, {}, json::write(body)});
  require(legal.empty() ? next.contains("error") : next["ok"] == true,
          "the server takes back its own state, with a legal action", json::write(next));
}

std::string root_of(GameKind game) { return "/api/games/" + std::string(name(game)); }

void check_routes(const std::string& text) {
  checked_answer({"GET", text});
  for (const GameKind game : all_games) {
    const std::string action = root_of(game) + "/action";
    check_play_goes_on(action, checked_answer({"POST", action, {}, text}));
  }
  // Nearly any query starts a game, whose legal actions cost more than all the rest. So only text
  // that is no body is tried, in one way that its length picks.
  if (text.starts_with('{')) return;
  const GameKind game = all_games[text.size() % 2];
  const char* const key = text.size() / 2 % 2 == 0 ? "seed" : "agent";
  check_play_goes_on(root_of(game) + "/action",
                     checked_answer({"GET", root_of(game) + "/init", {{key, text}}}));
}

void check_line(const std::string& line) {
  const Document reply = parsed_reply(line);
  require(reply.contains("board") != reply.contains("invalid"),
          "a line gets a snapshot or a reason", line);
}

void speak(const std::string& text, void (*check)(const std::string&)) {
  // Bytes that open a gzip or UTF-16 file are for the target `text`.
  serve::speak_lines(io::TextInput::of("  \n" + text), check);
}

/// Sends the text only where it is likeliest to be understood, and reads no reply.
void check_briefly(const std::string& text) {
  const auto has = [&](std::string_view word) { return text.find(word) != std::string::npos; };
  if (has(R"("op")")) return speak(text, [](const std::string& /*reply*/) {});
  static const serve::Api api({}, {});
  const GameKind game = has("clues") ? GameKind::reflection : GameKind::laser_reflect;
  const int status = api.answer({"POST", root_of(game) + "/action", {}, text}).status;
  require(status == 200 || status / 100 == 4, "a request is answered, or gets a 4xx");
}

}  // namespace
}  // namespace beamcheck::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace beamcheck::fuzz;
  const std::string text(reinterpret_cast<const char*>(data), size);
  if (is_thorough(text)) {
    check_routes(text.substr(0, text.find('\n')));
    speak(text, check_line);
  } else {
    check_briefly(text);
  }
  return 0;
}
