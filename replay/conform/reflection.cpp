#include <array>

#include "beamcheck/reflection/solver.hpp"
#include "engine/optics/piece_rules.hpp"
#include "engine/reflection/edges.hpp"
#include "engine/reflection/reference_tracer.hpp"
#include "replay/conform/game_tester.hpp"

namespace beamcheck::conform {
namespace {

// In the order of reflection::Colour.
constexpr std::array<std::string_view, 3> clue_colours{"green", "yellow", "ash"};

void add_laser(Coverage& coverage, const reflection::Board& board, reflection::Edge edge) {
  Heading heading = laser_from(edge, board.side()).heading;
  const reflection::Clue clue = reference_clue(board, edge, [&](Position at) {
    coverage.add_entry(glyph(board[at]), heading);
    heading = deflect(board[at], heading).value_or(heading);
  });
  coverage.add_beam_end(clue_colours[static_cast<int>(clue.colour())]);
  coverage.note_extreme("side", board.side());
  coverage.note_extreme("laserLength", clue.length());
}

class ReflectionTester final : public GameTester {
 public:
  [[nodiscard]] SharedSetup with_answer(const SharedSetup& setup) const override {
    const auto& forms = std::get<PuzzleForms>(*setup);
    if (forms.answer) return setup;
    int patience = 200;  // Counted in work and not in time, so that a seed gives the same games.
    const auto found = solve(forms.puzzle, {.should_give_up = [&] { return --patience < 0; }});
    return share(PuzzleForms{forms.puzzle, found.first});
  }

  [[nodiscard]] json::Document setup_to_send(const Setup& setup) const override {
    json::Document puzzle = to_json(setup);
    for (const char* const form : {"edgework", "icons", "seedCode"}) puzzle.erase(form);
    return puzzle;
  }

  [[nodiscard]] bool begins_with(const Setup& whole, const Setup& part) const override {
    return same_setup(whole, part);
  }

  [[nodiscard]] bool has_one_setup() const override { return false; }
  [[nodiscard]] bool traces_every_state() const override { return false; }

  [[nodiscard]] bool is_published(const Session& /*after*/, bool /*is_last_move*/) const override {
    return true;
  }

  [[nodiscard]] bool publishes(std::string_view field, const Session& truth) const override {
    return !truth.refusal() || field != "ok";
  }

  void normalise_board(json::Document& /*board*/, const Session& /*truth*/) const override {}

  [[nodiscard]] Coverable coverable() const override {
    using enum Refusal;
    std::string glyphs;
    for (const PieceRule& rule : piece_rules) glyphs += rule.glyph;
    return {glyphs,
            {malformed_action, game_over, out_of_bounds, warp, locked},
            {clue_colours.begin(), clue_colours.end()},
            {"playing", "disarmed"}};
  }

  void add_shown(Coverage& coverage, const Session& truth, const FieldNames& compared,
                 Profile /*profile*/) const override {
    const reflection::Game& game = truth.reflection();
    const auto has = [&](std::string_view field) { return compared.contains(field); };
    if (has("probe")) {
      const reflection::Edge edge = std::get<reflection::Action>(*truth.attempt()).edge;
      add_laser(coverage, game.board(), edge);
      coverage.note_extreme("probedEdge", edge.index + 1);
    } else if (truth.outcome().wrong_edges && truth.over() &&
               (has("wrongEdges") || has("phase") || has("strikes") || has("gameOver"))) {
      reflection::for_each_edge(game.board().side(), [&](reflection::Edge edge) {
        add_laser(coverage, game.board(), edge);
      });
    }
    if (has("strikes")) coverage.note_extreme("strikes", game.strikes());
    if (has("locked")) coverage.note_extreme("locked", static_cast<int>(game.locked().size()));
    if (has("wrongEdges")) coverage.note_extreme("wrongEdges", truth.outcome().wrong_edges->size());
  }
};

constexpr ReflectionTester reflection_instance;

}  // namespace

const GameTester& reflection_tester = reflection_instance;

}  // namespace beamcheck::conform
