#include "replay/text/abridge.hpp"

#include "replay/text/lexer.hpp"

namespace beamcheck::json {
namespace {

// JSON has only this one way to spell a null character.
constexpr std::string_view null_escape = R"(\u0000)";

}  // namespace

std::optional<Matcher> find_member(std::string_view text, std::string_view key) {
  for (auto at = text.find(key, 1); at != npos; at = text.find(key, at + 1)) {
    Matcher matcher(text.substr(at + key.size()));
    if (text[at - 1] == '"' && matcher.take_spaced("\":")) return matcher;
  }
  return std::nullopt;
}

std::optional<std::string> abridge(std::string_view text, std::string_view value) {
  const std::string_view before(text.data(), value.data());
  const std::string_view after = text.substr(before.size() + value.size());
  if (contains(before, null_escape) || contains(after, null_escape)) return std::nullopt;
  std::string abridged;
  abridged.reserve(before.size() + null_escape.size() + after.size() + 4 +
                   simdjson::SIMDJSON_PADDING);
  abridged.append(before).append("[\"").append(null_escape).append("\"]").append(after);
  return abridged;
}

bool has_stand_in_at(Element root, std::string_view pointer) {
  std::string_view text;
  return root.at_pointer(pointer).at(0).get(text) == simdjson::SUCCESS &&
         text == std::string_view("\0", 1);
}

}  // namespace beamcheck::json
