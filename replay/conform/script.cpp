#include "replay/conform/script.hpp"

namespace beamcheck::conform {

Attempt read_move(GameKind game, const json::Document& move) {
  json::Record record;
  record.text = json::write(json::Document::array({move}));
  thread_local json::Parser parser;  // Making one costs more than reading a move.
  Notes unused;
  const Element action = or_throw(parser.parse(record)).at(0);
  return read_action(game, action, unused);
}

}  // namespace beamcheck::conform
