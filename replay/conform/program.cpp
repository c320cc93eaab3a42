#include "replay/conform/program.hpp"

#include "replay/conform/game_tester.hpp"
#include "replay/text/terminal.hpp"

namespace beamcheck::conform {

Program::~Program() {
  if (process_) process_->close_and_wait();
}

Response Program::start(const Script& script) {
  const GameKind game = game_of(*script.setup);
  const json::Document setup = tester_of(game).setup_to_send(*script.setup);
  return ask({{"op", "init"}, {"game", name(game)}, {setup_key(game), setup}});
}

Response Program::step(const json::Document& move) {
  return ask({{"op", "step"}, {"action", move}});
}

Response Program::ask(const json::Document& request) {
  if (!process_) process_.emplace(command_);
  std::string line;
  try {
    line = process_->ask(json::write(request), timeout_);
  } catch (const Untestable&) {
    restart();
    throw;
  }
  const std::string text = object_in(std::move(line));
  json::Document claims = json::read_verbatim(text);
  if (claims.contains("invalid") && !claims["invalid"].is_null()) {
    throw Misbehaviour(FailureKind::junk, "the program calls a valid request invalid: " +
                                              io::excerpt(json::write(claims["invalid"]), 200));
  }
  const json::Document whole = dialect_.pointers.empty() ? json::Document() : claims;
  for (const auto& [field, pointer] : dialect_.pointers) {
    const json::Document::json_pointer place(pointer);
    claims[field] = whole.contains(place) ? whole.at(place) : json::Document();
  }
  return {std::move(claims)};
}

}  // namespace beamcheck::conform
