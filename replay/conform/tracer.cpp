#include "replay/conform/tracer.hpp"

#include <fmt/format.h>

#include <functional>

#include "beamcheck/fuzz/cases.hpp"
#include "replay/games/reflection/puzzle.hpp"

namespace beamcheck::conform {

Response Tracer::start(const Script& script) {
  game_.emplace(script.setup);
  traced_.reset();
  return trace();
}

Response Tracer::step(const json::Document& move) {
  game_->play(read_move(game_->kind(), move));
  return trace();
}

Response Tracer::trace() {
  return std::invoke(for_game(game_->kind(), &Tracer::trace_position, &Tracer::trace_probe), this);
}

// A level has no mirrors of the player's, so the program is told that they are fixed.
Response Tracer::trace_position() {
  const laser::Board& board = game_->laser().board();
  const Setup level = laser::Levels{{"conform", parse_level(fuzz::level_of(board)).value()}};
  Response response =
      ask({{"op", "trace"}, {"game", name(game_->kind())}, {"level", to_json(level).at(0)}});
  if (game_->laser().edits() > 0) response.claims.erase("board");
  return response;
}

Response Tracer::trace_probe() {
  if (!game_->outcome().probe) return {json::Document::object()};
  const reflection::Board& board = game_->reflection().board();
  if (traced_ != board) {
    reply_ =
        ask({{"op", "trace"}, {"game", name(game_->kind())}, {"board", to_json(board.glyphs())}})
            .claims;
    traced_ = board;
  }
  const reflection::Edge edge = std::get<reflection::Action>(*game_->attempt()).edge;
  const json::Document::json_pointer place(
      fmt::format("/clues/{}/{}", name(edge.side), edge.index));
  if (!reply_.contains(place) || reply_.at(place).is_null())
    throw Misbehaviour(FailureKind::junk, "the reply has no clue at " + place.to_string());
  Response response{reply_};
  response.claims.erase("clues");
  response.claims["probe"] = reply_.at(place);
  return response;
}

}  // namespace beamcheck::conform
