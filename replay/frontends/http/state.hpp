#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "replay/games/members.hpp"
#include "replay/games/session.hpp"

// The `state` that a client carries from one call to the next, so that the server keeps nothing.

namespace beamcheck::serve {

/// Which game it is, and whose. Each may be empty.
struct Labels {
  std::string run;
  std::string agent;
  std::optional<int> set = {};  ///< Only on a suite of several.
};

json::Document state_of(const Session& session, const Labels& labels);

// These throw ReadError.
std::string checked_label(std::string_view text);
Labels read_labels(Element state);
Session resume(GameKind game, Element state, const SharedSetup& levels);

/// The values of a state's keys. The server wrote it, so any other key is a fault.
template <class... Names>
auto state_members(Element state, Names... names) {
  const std::array<std::string_view, sizeof...(names)> keys{names...};
  return pick_members<sizeof...(names)>(
      read_object(state), [&](std::size_t i) { return keys[i]; },
      [](std::string_view key) {
        if (is_one_of(key, {"game", "run", "agent", "set"})) return;
        throw ReadError("unknown key " + in_quotes(key));
      });
}

template <class Phase>
Phase read_phase(const std::optional<Element>& given, std::initializer_list<Phase> phases) {
  return read_required("phase", given, [&](Element value) {
    for (const Phase phase : phases) {
      if (name(phase) == read_text(value)) return phase;
    }
    wrong_type("one of this game's phases", value);
  });
}

}  // namespace beamcheck::serve
