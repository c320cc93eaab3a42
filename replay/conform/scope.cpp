#include "replay/conform/scope.hpp"

#include <fmt/format.h>

#include <utility>

#include "replay/conform/game_tester.hpp"
#include "replay/conform/games.hpp"

namespace beamcheck::conform {
namespace {

bool is_of_a_trace(std::string_view field) {
  return field == "board" || field == "beamEnd" || field == "beamLength" || field == "probe";
}

bool is_supported(const Attempt& move, const Session& before, const fuzz::Support& support) {
  if (!move) return support.wild_moves;
  const Size size = std::visit([](const auto& game) { return game.board().size(); }, before.game());
  return std::visit([&](const auto& action) { return fuzz::is_supported(action, size, support); },
                    *move);
}

}  // namespace

bool Scope::covers(std::string_view field) const {
  const bool ours = field == "error" || field == "beamEnd" || field == "beamLength";
  return !ignored.contains(field) && !(ours && profile == Profile::published) &&
         (!support.only_traces || is_of_a_trace(field));
}

bool Scope::covers(std::string_view field, const Session& truth) const {
  const bool is_traced = tester_of(truth.kind()).traces_every_state() || truth.outcome().probe;
  if (!covers(field) || (support.only_traces && !is_traced)) return false;
  return profile == Profile::full || tester_of(truth.kind()).publishes(field, truth);
}

tl::expected<Script, std::string> Scope::admit(Script script) const {
  if (const std::string extra = unsupported_in(*script.setup, support); !extra.empty())
    return tl::unexpected(fmt::format("it has {}, which is outside the scope", extra));
  Session session(script.setup);
  const GameTester& tester = tester_of(session.kind());
  const bool is_full = profile == Profile::full;
  if (!is_full && !tester.is_published(session, false))
    return tl::unexpected<std::string>(
        "its beam crosses its source, which no published rule covers");
  auto moves = std::exchange(script.moves, {});
  for (json::Document& move : moves) {
    const Attempt attempt = read_move(session.kind(), move);
    if (!is_supported(attempt, session, support) || (!is_full && !attempt)) continue;
    const std::optional<Session> before = is_full ? std::nullopt : std::optional(session);
    session.play(attempt);
    if (is_full || tester.is_published(session, &move == &moves.back())) {
      script.moves.push_back(std::move(move));
    } else {
      session = *before;
    }
  }
  return script;
}

void Scope::normalise_board(json::Document& board, const Session& truth) const {
  if (profile == Profile::published) tester_of(truth.kind()).normalise_board(board, truth);
}

}  // namespace beamcheck::conform
