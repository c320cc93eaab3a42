#include "replay/frontends/http/line_protocol.hpp"

#include <nlohmann/json.hpp>

#include "replay/games/game_spec.hpp"
#include "replay/games/members.hpp"
#include "replay/games/snapshot.hpp"
#include "replay/puzzles/trace.hpp"
#include "replay/text/node.hpp"

namespace beamcheck::serve {
namespace {

SharedSetup read_game_setup(GameKind game, Element value) {
  Notes unused;
  const StatedSetup stated = spec_of(game).read_setup(value, unused);
  if (!stated.disagreements.empty()) throw ReadError(stated.disagreements.front().message);
  return stated.setup;
}

/// What `beamcheck trace` prints for one level, or for the rows of a board.
std::string traced(GameKind game, Element value) {
  const json::Document given = json::to_document(value);
  json::Record setup;
  setup.text =
      json::write(for_game(game, json::Document::array({given}), json::Document{{"board", given}}));
  json::Parser parser;
  std::string line = or_throw(trace_setup(*read_game_setup(game, or_throw(parser.parse(setup)))));
  line.pop_back();
  return line;
}

/// One client's game. A request that is not valid leaves it as it was.
class ProtocolSession {
 public:
  std::string answer(const json::Record& request) {
    try {
      return handle(or_throw(parser_.parse(request)));
    } catch (const ReadError& error) {
      return json::write({{"invalid", error.describe()}});
    }
  }

 private:
  std::string handle(Element request) {
    static constexpr std::array<Key, 7> keys{
        {{"op"}, {"game"}, {"levels"}, {"puzzle"}, {"action"}, {"level"}, {"board"}}};
    Notes unused;
    const auto [op, game, levels, puzzle, action, level, board] =
        read_members<keys>(request, unused);
    const std::string_view verb = read_required("op", op, read_text);
    if (verb == "trace") {
      const GameKind kind = read_required("game", game, read_game_name);
      return read_required(for_game(kind, "level", "board"), for_game(kind, level, board),
                           [&](Element value) { return traced(kind, value); });
    }
    if (verb == "init") {
      const GameKind kind = read_required("game", game, read_game_name);
      session_.emplace(read_required(setup_key(kind), for_game(kind, levels, puzzle),
                                     [&](Element value) { return read_game_setup(kind, value); }));
    } else if (verb == "step") {
      if (!session_) throw ReadError(R"(there is no game yet: send an "init" first)");
      session_->play(read_action(session_->kind(), action, unused));
    } else {
      throw ReadError(R"(expected "init", "step" or "trace", found )" + in_quotes(verb), {"op"});
    }
    return json::write(snapshot(*session_));
  }

  json::Parser parser_;
  std::optional<Session> session_;
};

}  // namespace

void speak_lines(io::TextInput input, const std::function<void(const std::string&)>& reply) {
  ProtocolSession client;
  json::Record line;
  const auto end_line = [&] {
    const bool is_blank = line.text.find_first_not_of(" \t") == std::string::npos;
    if (!is_blank) reply(client.answer(line));
    line.text.clear();
    ++line.start.line;
  };
  for (std::string chunk; input.read_into(chunk); chunk.clear()) {
    for (const char byte : chunk) {
      if (byte == '\n') {
        end_line();
      } else if (line.text.size() <= json::max_record_bytes) {  // One more, and it is refused.
        line.text += byte;
      }
    }
  }
  end_line();  // The last may lack its newline.
}

}  // namespace beamcheck::serve
