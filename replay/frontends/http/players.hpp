#pragma once

#include <absl/container/flat_hash_map.h>

#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "replay/text/text_input.hpp"

namespace beamcheck::serve {

/// Who may play in a contest, and whose each run is. Any thread may use it.
class Players {
 public:
  /// Reads a JSON object of names and tokens. Throws ReadError, which never quotes a token.
  explicit Players(io::TextInput file);

  /// The player whose token an `Authorization` header bears. How long it takes tells nothing of the
  /// tokens.
  [[nodiscard]] std::optional<std::string> bearer_of(std::string_view authorization) const;

  void add_run(std::string_view game, const std::string& run, const std::string& player);
  [[nodiscard]] bool began(const std::string& player, std::string_view game,
                           const std::string& run) const;

  /// Adds the runs that an earlier server's log shows to have begun, so that they can go on.
  void add_runs_in(io::TextInput log);

 private:
  struct Player {
    std::string name;
    std::string token;
  };

  void add_player(std::string_view name, std::optional<std::string_view> token);

  std::vector<Player> players_;
  mutable std::mutex mutex_;
  absl::flat_hash_map<std::pair<std::string, std::string>, std::string> player_of_run_;
};

}  // namespace beamcheck::serve
