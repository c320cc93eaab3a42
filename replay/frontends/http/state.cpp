#include "replay/frontends/http/state.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "replay/frontends/http/served_game.hpp"
#include "replay/games/members.hpp"

namespace beamcheck::serve {
namespace {

constexpr std::size_t max_label_bytes = 256;

}  // namespace

json::Document state_of(const Session& session, const Labels& labels) {
  json::Document state{{"game", name(session.kind())}};
  if (!labels.run.empty()) state["run"] = labels.run;
  if (!labels.agent.empty()) state["agent"] = labels.agent;
  if (labels.set) state["set"] = *labels.set;
  served(session.kind()).save(session, state);
  return state;
}

std::string checked_label(std::string_view text) {
  if (text.size() > max_label_bytes || !simdjson::validate_utf8(text)) {
    throw ReadError(fmt::format("expected at most {} bytes of UTF-8", max_label_bytes));
  }
  return std::string(text);
}

Labels read_labels(Element state) {
  constexpr std::array<std::string_view, 4> keys{"run", "agent", "set", "game"};
  // "game" is picked only so that it cannot be given twice.
  const auto found = pick_members<keys.size()>(
      read_object(state), [&](std::size_t i) { return keys[i]; }, [](std::string_view /*key*/) {});
  const auto label = [&](std::size_t i) {
    const auto read = [](Element value) { return checked_label(read_text(value)); };
    return read_optional(keys[i], found[i], read).value_or("");
  };
  return {label(0), label(1), read_optional(keys[2], found[2], read_integer)};
}

Session resume(GameKind game, Element state, const SharedSetup& levels) {
  read_required("game", member(state, "game"), [&](Element value) {
    if (as_text(value) != name(game)) wrong_type(in_quotes(name(game)), value);
  });
  return served(game).resume(state, levels);
}

}  // namespace beamcheck::serve
