#pragma once

#include <optional>
#include <string>

#include "replay/import/reply.hpp"

namespace beamcheck {

/// One call to a game, in whichever kind of log it was found. Empty text stands for nothing.
struct Call {
  std::size_t line = 1;
  bool is_init = false;
  std::string action;  ///< JSON.
  std::string type;    ///< The action's.
  std::string state;   ///< Canonical.
  std::optional<Reply> reply;

  std::string run;    ///< JSON.
  std::string agent;  ///< JSON.
  std::optional<GameKind> game;

  std::string skipped;  ///< Why it does not count.
  std::string problem;  ///< Why it cannot be read: the place and the cause.

  void set_action(Fragment value) {
    action = value.compact();
    for (const auto& [key, member] : Members(value)) {
      if (key == "type") type = member.string();
    }
  }
};

/// A `run`, an `id` or an `agent`, as a transcript takes it: a string or a number.
inline std::string label_of(Fragment value) {
  const bool fits = value.is_string() || value.text().find_first_of("-0123456789") == 0;
  return fits || !value ? value.compact() : json_string(value.compact());
}

}  // namespace beamcheck
