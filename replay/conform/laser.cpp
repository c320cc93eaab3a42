#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/reference_tracer.hpp"
#include "engine/optics/piece_rules.hpp"
#include "replay/conform/game_tester.hpp"

namespace beamcheck::conform {
namespace {

bool beam_crosses_source(const Session& session) {
  const laser::Board& board = session.laser().board();
  bool crosses = false;
  laser::reference_trace(board, [&](Position at) { crosses |= at == board.source().from; });
  return crosses;
}

void add_beam(Coverage& coverage, const laser::Board& board) {
  Heading heading = board.source().heading;
  const laser::Beam beam = laser::reference_trace(board, [&](Position at) {
    coverage.add_entry(glyph(board[at]), heading);
    heading = deflect(piece_of(board[at]), heading).value_or(heading);
  });
  coverage.note_extreme("rows", board.size().rows);
  coverage.note_extreme("columns", board.size().cols);
  coverage.note_extreme("beamLength", beam.length);
}

void add_counts(Coverage& coverage, const Session& truth, const FieldNames& compared) {
  const laser::Game& game = truth.laser();
  if (compared.contains("level") || (compared.contains("board") && game.level() > 0))
    coverage.note_extreme("levels", game.level() + 1);
  if (compared.contains("edits")) coverage.note_extreme("edits", game.edits());
  if (compared.contains("score")) coverage.note_extreme("score", game.score());
  const auto edited = truth.accepted() == true ? cell_of(*truth.attempt()) : std::nullopt;
  if (!edited || !(compared.contains("ok") || compared.contains("board"))) return;
  coverage.note_extreme("editedRow", edited->row);
  coverage.note_extreme("editedColumn", edited->col);
}

class LaserTester final : public GameTester {
 public:
  [[nodiscard]] SharedSetup with_answer(const SharedSetup& setup) const override { return setup; }

  [[nodiscard]] json::Document setup_to_send(const Setup& setup) const override {
    return to_json(setup);
  }

  [[nodiscard]] bool begins_with(const Setup& whole, const Setup& part) const override {
    return identity(whole).starts_with(identity(part));
  }

  [[nodiscard]] bool has_one_setup() const override { return true; }
  [[nodiscard]] bool traces_every_state() const override { return true; }

  // What a refusal costs is left open, so nothing can be compared after one.
  [[nodiscard]] bool is_published(const Session& after, bool is_last_move) const override {
    if (!after.refusal()) return !beam_crosses_source(after);
    return is_last_move && after.refusal() != Refusal::source;
  }

  [[nodiscard]] bool publishes(std::string_view field, const Session& truth) const override {
    if (truth.refusal()) return field == "ok";
    return field != "score" || truth.laser().phase() != laser::Phase::solved;
  }

  void normalise_board(json::Document& board, const Session& truth) const override {
    const Picture drawn = truth.laser().board().draw();
    Picture lit = drawn;  // With the beam drawn over the pieces too.
    laser::reference_trace(truth.laser().board(),
                           [&](Position at) { lit[at] = laser::beam_glyph; });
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

  [[nodiscard]] Coverable coverable() const override {
    using enum Refusal;
    return {"./\\{}#TS",
            {malformed_action, game_over, not_solved, level_solved, out_of_bounds, fixed_mirror,
             wall, target, source, occupied, no_mirror},
            {"target", "wall", "edge", "loop"},
            {"playing", "solved", "finished"}};
  }

  void add_shown(Coverage& coverage, const Session& truth, const FieldNames& compared,
                 Profile profile) const override {
    const laser::Game& game = truth.laser();
    const bool shows_hit = compared.contains("phase") && game.phase() == laser::Phase::solved;
    const bool shows_path = compared.contains("board") && profile == Profile::full;
    if (shows_hit || shows_path || compared.contains("beamLength"))
      add_beam(coverage, game.board());
    if (shows_hit || compared.contains("beamEnd")) coverage.add_beam_end(name(game.beam().end));
    add_counts(coverage, truth, compared);
  }
};

constexpr LaserTester laser_instance;

}  // namespace

const GameTester& laser_tester = laser_instance;

}  // namespace beamcheck::conform
