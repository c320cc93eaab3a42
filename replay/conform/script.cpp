#include "replay/conform/script.hpp"

namespace beamcheck::conform {

void play(Session& session, const json::Document& move) {
  json::Record record;
  record.text = json::write(json::Document::array({move}));
  json::Parser parser;
  Notes unused;
  const Element action = or_throw(parser.parse(record)).at(0);
  session.play(read_action(session.kind(), action, unused));
}

}  // namespace beamcheck::conform
