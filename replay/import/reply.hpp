#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "replay/import/fragment.hpp"
#include "replay/import/options.hpp"

namespace beamcheck {

/// What one reply of the game's API says.
struct Reply {
  struct Field {
    std::string_view name;  ///< One of `reply_fields`.
    std::string value;

    bool operator==(const Field&) const = default;
  };

  std::vector<Field> fields;  ///< A name comes twice if both the reply and its observation give it.
  std::string state;          ///< Canonical; empty for none.
  bool refused = false;
  std::vector<std::string> notes;

  Fragment operator[](std::string_view name) const;
  [[nodiscard]] bool says_game_over() const { return (*this)["gameOver"].text() == "true"; }

  bool operator==(const Reply&) const = default;
};

/// What is looked for in a reply: both games' snapshot fields, and those that show a setup.
const std::vector<std::string_view>& reply_fields();

bool shows_setup(std::string_view field);

/// None if the value is no reply of the API. Throws ReadError for a key given twice.
std::optional<Reply> read_reply(Fragment value, const ImportOptions& options);

}  // namespace beamcheck
