#include "replay/frontends/http/players.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "replay/frontends/http/state.hpp"
#include "replay/text/node.hpp"
#include "replay/text/splitter.hpp"

namespace beamcheck::serve {
namespace {

/// Looks at every byte of the guess, wherever the first difference is.
bool is_same_token(std::string_view guess, std::string_view token) {
  volatile std::size_t differences = guess.size() ^ token.size();
  for (std::size_t i = 0; i < guess.size(); ++i)
    differences = differences | static_cast<unsigned char>(guess[i] ^ token[i % token.size()]);
  return differences == 0;
}

/// cpp-httplib would decode a `%` in a header.
bool fits_a_header(std::string_view token) {
  return !token.empty() &&
         std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~' && c != '%'; });
}

/// A parser's complaint may quote the file, so only its place is kept.
[[noreturn]] void refuse_file(std::string_view complaint) {
  const std::size_t place_size = complaint.starts_with("line ") ? complaint.find(": ") + 2 : 0;
  throw ReadError(
      fmt::format(R"({}expected one JSON object of names and tokens, such as {{"ann": "TOKEN"}})",
                  complaint.substr(0, place_size)));
}

}  // namespace

Players::Players(io::TextInput file) {
  json::Splitter splitter(std::move(file));
  const auto record = splitter.next();
  if (!record || record->array != 0) refuse_file({});
  json::Parser parser;
  const auto root = parser.parse(*record);
  if (!root) refuse_file(root.error());
  if (const auto more = splitter.next()) refuse_file(fmt::format("line {}: ", more->start.line));
  for (const auto [name, token] : read_object(*root)) {
    try {
      add_player(name, as_text(token));
    } catch (const ReadError& error) {
      throw ReadError(fmt::format("player {}: {}", players_.size() + 1, error.what()));
    }
  }
  if (players_.empty()) throw ReadError("it names no player");
}

void Players::add_player(std::string_view name, std::optional<std::string_view> token) {
  if (name.empty()) throw ReadError("the name is empty");
  if (!token || !fits_a_header(*token))
    throw ReadError("a token is a string of ASCII letters, digits and punctuation, without %");
  for (std::size_t i = 0; i < players_.size(); ++i) {
    if (players_[i].name != name && players_[i].token != token) continue;
    throw ReadError(fmt::format("player {} has the same {}", i + 1,
                                players_[i].name == name ? "name" : "token"));
  }
  players_.push_back({checked_label(name), std::string(*token)});
}

std::optional<std::string> Players::bearer_of(std::string_view authorization) const {
  constexpr std::string_view scheme = "bearer ";
  if (lowercase(authorization.substr(0, scheme.size())) != scheme) return std::nullopt;
  std::string_view guess = authorization.substr(scheme.size());
  guess.remove_prefix(std::min(guess.find_first_not_of(' '), guess.size()));
  const Player* found = nullptr;
  for (const Player& player : players_) {
    if (is_same_token(guess, player.token)) found = &player;
  }
  return found != nullptr ? std::optional(found->name) : std::nullopt;
}

void Players::add_run(std::string_view game, const std::string& run, const std::string& player) {
  const std::lock_guard lock(mutex_);
  player_of_run_.emplace(std::pair(game, run), player);
}

bool Players::began(const std::string& player, std::string_view game,
                    const std::string& run) const {
  const std::lock_guard lock(mutex_);
  const auto found = player_of_run_.find({std::string(game), run});
  return found != player_of_run_.end() && found->second == player;
}

void Players::add_runs_in(io::TextInput log) {
  json::Splitter splitter(std::move(log));
  json::Parser parser;
  while (const auto record = splitter.next()) {
    // A line that a crash tore was never answered, so nobody has its run.
    const auto line = parser.parse(*record);
    if (!line) continue;
    const json::Node call(*line, *record);
    if (call["response"]["spec"])
      add_run(call["game"].text(), std::string(call["run"].text()),
              std::string(call["agent"].text()));
  }
}

}  // namespace beamcheck::serve
