#include "replay/conform/implementation.hpp"

#include "replay/text/terminal.hpp"

namespace beamcheck::conform {

std::string object_in(std::string reply) {
  json::Record record;
  record.text = std::move(reply);
  json::Parser parser;
  const auto root = parser.parse(record);
  if (root && root->is_object()) return json::write(json::read_verbatim(record.text));
  record.text.erase(record.text.find_last_not_of("\r\n") + 1);
  throw Misbehaviour(FailureKind::junk,
                     "the reply is not a JSON object: \"" + io::excerpt(record.text, 200) + '"');
}

}  // namespace beamcheck::conform
