#include "replay/games/game_signs.hpp"

#include <set>

#include "replay/games/action.hpp"
#include "replay/games/setup.hpp"
#include "replay/text/lexer.hpp"

namespace beamcheck {
namespace {

std::optional<GameKind> game_with_member(std::string_view key, std::string_view value) {
  for (const GameKind game : all_games) {
    if (key == setup_key(game) && is_one_of(value, {"{", "["})) return game;
  }
  if (key == "game") return game_named(value);
  return key == "type" ? game_with_action(value) : std::nullopt;
}

std::string_view without_quotes(const json::Token& token) {
  const bool is_quoted = token.kind == json::Token::Kind::string && token.text.size() >= 2;
  return is_quoted ? token.text.substr(1, token.text.size() - 2) : token.text;
}

void add_signs(std::string_view text, std::set<GameKind>& games) {
  using enum json::Token::Kind;
  json::Lexer lexer(text);
  json::Token last;
  for (json::Token token = lexer.next(); token.kind != end; token = lexer.next()) {
    if (token.kind == colon) {
      token = lexer.next();
      if (const auto game = game_with_member(without_quotes(last), without_quotes(token)))
        games.insert(*game);
    }
    last = token;
  }
}

}  // namespace

std::optional<GameKind> game_seen_in(std::span<const json::Record> records) {
  constexpr std::size_t most_records = 20;
  std::set<GameKind> games;
  for (const json::Record& record : records.first(std::min(records.size(), most_records))) {
    const std::string_view text = record.text.empty() ? record.remains : record.text;
    add_signs(text.substr(0, json::max_remains_bytes), games);
  }
  return games.size() == 1 ? std::optional(*games.begin()) : std::nullopt;
}

}  // namespace beamcheck
