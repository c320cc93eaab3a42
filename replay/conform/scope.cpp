#include "replay/conform/scope.hpp"

#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/reference_tracer.hpp"

namespace beamcheck::conform {
namespace {

bool beam_crosses_source(const Session& session) {
  if (session.kind() != GameKind::laser_reflect) return false;
  const laser::Board& board = session.laser().board();
  bool crosses = false;
  laser::reference_trace(board, [&](Position at) { crosses |= at == board.source().from; });
  return crosses;
}

/// What a refusal costs in Laser Reflect is open, so nothing can be compared after one.
bool is_published(const Session& after, bool is_last_move) {
  const auto refusal = after.refusal();
  if (!refusal) return !beam_crosses_source(after);
  if (refusal == Refusal::malformed_action || refusal == Refusal::source) return false;
  return is_last_move || after.kind() == GameKind::reflection;
}

}  // namespace

bool Scope::covers(std::string_view field) const {
  const bool ours = field == "error" || field == "beamEnd" || field == "beamLength";
  return !ignored.contains(field) && !(ours && profile == Profile::published);
}

bool Scope::covers(std::string_view field, const Session& truth) const {
  if (!covers(field)) return false;
  if (profile == Profile::full) return true;
  if (truth.kind() == GameKind::reflection) return !truth.refusal() || field != "ok";
  if (truth.refusal()) return field == "ok";
  return field != "score" || truth.laser().phase() != laser::Phase::solved;
}

std::optional<Script> Scope::admit(Script script) const {
  if (profile == Profile::full) return script;
  Session session(script.setup);
  if (beam_crosses_source(session)) return std::nullopt;
  const auto moves = std::exchange(script.moves, {});
  for (const json::Document& move : moves) {
    Session after = session;
    play(after, move);
    if (!is_published(after, &move == &moves.back())) continue;
    session = std::move(after);
    script.moves.push_back(move);
  }
  return script;
}

void Scope::forgive(json::Document& board, const Session& truth) const {
  if (profile == Profile::full || truth.kind() != GameKind::laser_reflect) return;
  const Picture drawn = truth.laser().board().draw();
  Picture lit = drawn;  // With the beam drawn over the pieces too.
  laser::reference_trace(truth.laser().board(), [&](Position at) { lit[at] = laser::beam_glyph; });
  const bool may_go_on = truth.laser().beam().end == laser::BeamEnd::target;
  if (!board.is_array() || std::ssize(board) != drawn.size().rows) return;
  for_each_position(drawn.size(), [&](Position at) {
    auto* row = board[at.row].get_ptr<std::string*>();
    if (row == nullptr || std::ssize(*row) != drawn.size().cols) return;
    char& claimed = (*row)[at.col];
    const bool clear = drawn[at] == laser::beam_glyph || drawn[at] == 'S';
    const bool may_be_lit = clear || lit[at] == laser::beam_glyph || may_go_on;
    if (claimed == laser::beam_glyph ? may_be_lit : claimed == '.' && clear) claimed = drawn[at];
  });
}

}  // namespace beamcheck::conform
