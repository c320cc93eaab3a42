#include <nlohmann/json.hpp>

#include "replay/frontends/http/served_game.hpp"
#include "replay/frontends/http/state.hpp"
#include "replay/games/reflection/puzzle.hpp"
#include "replay/games/snapshot.hpp"

namespace beamcheck::serve {
namespace {

using json::Document;

Document reflection_actions() {
  const Document digit{{"digit", {{"type", "integer"}, {"minimum", 0}, {"maximum", 9}}}};
  const Document edge{{"edge", {{"type", "string"}, {"pattern", "^([TB][A-L]|[LR][0-9]+)$"}}}};
  return Document::array({
      action_schema("tap", "On an empty cell, place the digit's icon. On an icon, remove it.",
                    {cell_fields(), digit}),
      action_schema("hold", "Lock a cell against taps, or unlock it.", {cell_fields()}),
      action_schema("probe", "Get, in observation.probe, an edge's clue on your board.", {edge}),
      action_schema("submit", "Win, or take a strike and get observation.wrongEdges."),
      action_schema("reset", "Clear every icon and lock. Strikes stay."),
  });
}

// NOLINTBEGIN(bugprone-suspicious-missing-comma): each rule is a paragraph of several lines.
Document reflection_rules() {
  return Document::array({
      how_to_count,
      "A laser is fired inward from every edge cell. The edges are TA, TB, ... along the top and "
      "BA, BB, ... along the bottom, left to right; and L1, L2, ... on the left and R1, R2, ... on "
      "the right, top to bottom. observation.clues lists each side's clues in that order.",
      "A clue is a colour and a length, such as G5. G: the laser leaves by another edge. Y: it "
      "leaves by the edge that it came in by. A: it is absorbed. The length counts every entry "
      "into a cell, with the black hole, both warps of a jump and the way back: a laser that is "
      "sent back by its third cell is Y5.",
      R"(The icons for the digits 0 to 9 are, in order: / \ | - # O L 7 J F. A . is an empty cell.)",
      how_mirrors_turn,
      "A | sends back a laser that travels left or right, and a - one that travels up or down; "
      "each lets the others pass. A # sends every laser back. An O, the black hole, absorbs it.",
      "A triangle turns two headings and sends the other two back. L turns down to right, and left "
      "to up. 7 turns up to left, and right to down. J turns right to up, and down to left. F "
      "turns up to right, and left to down.",
      "A laser that enters one warp, drawn as @, leaves the other with the same heading. Warps "
      "cannot be tapped or held.",
      "observation.icons lists the icons of one solution, but any board that gives every clue "
      "wins.",
      "After a right submit, phase is disarmed, gameOver is true, and only probe is legal.",
      how_to_call,
  });
}
// NOLINTEND(bugprone-suspicious-missing-comma)

reflection::Puzzle puzzle_in_state(const GivenPuzzle& given) {
  if (!given.clues || !given.warps || !given.icons || !given.board) {
    throw ReadError(R"(it needs "clues", "warps", "icons" and a "board")");
  }
  if (given.clues->side() != given.board->side()) {
    throw ReadError("the clues are for a board of another size");
  }
  if (given.icons->total() > given.board->size().cells()) {
    throw ReadError("there are more icons than cells");
  }
  return {*given.warps, *given.clues, given.icons};
}

class ServedReflection final : public ServedGame {
 public:
  [[nodiscard]] const Document& instructions() const override {
    static const Document text{
        {"goal", "Place icons so that the laser from every edge gives its clue, then submit."},
        {"scoring",
         "Lower is better. The score is your strikes, one for each wrong submit. Every other "
         "action "
         "is free, and strikes never end the game."},
        {"rules", reflection_rules()},
        {"actionSchema", {{"oneOf", reflection_actions()}}}};
    return text;
  }

  [[nodiscard]] Document visible_setup(const Session& session) const override {
    const auto& forms = std::get<PuzzleForms>(session.setup());
    return to_json(PuzzleForms{forms.puzzle});
  }

  void save(const Session& session, Document& state) const override {
    state.update(visible_setup(session));
    for (const char* field : {"phase", "strikes", "locked", "board"})
      state[field] = field_value(session, field);
  }

  [[nodiscard]] Session resume(Element state, const SharedSetup& /*levels*/) const override {
    using enum reflection::Phase;
    [[maybe_unused]] const auto [clues, warps, icons, phase, strikes, locked, board] =
        state_members(state, "clues", "warps", "icons", "phase", "strikes", "locked", "board");
    Notes unused;
    const GivenPuzzle given = read_puzzle(state, unused);
    const reflection::Puzzle puzzle = puzzle_in_state(given);
    const reflection::Progress progress{
        given.board.value(),
        read_required("locked", locked, [](Element cells) { return read_each(cells, read_pair); }),
        read_required("strikes", strikes, read_integer), read_phase(phase, {playing, disarmed})};
    return {share(PuzzleForms{puzzle}), or_throw(reflection::Game::resume(puzzle, progress))};
  }
};

constexpr ServedReflection reflection_instance;

}  // namespace

const ServedGame& served_reflection = reflection_instance;

}  // namespace beamcheck::serve
