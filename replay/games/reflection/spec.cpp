#include <array>
#include <nlohmann/json.hpp>
#include <tuple>

#include "replay/games/fields.hpp"
#include "replay/games/members.hpp"
#include "replay/games/reflection/draw.hpp"
#include "replay/games/reflection/puzzle.hpp"
#include "replay/games/stable_hash.hpp"

namespace beamcheck {
namespace {

using fields::Field;

constexpr std::tuple reflection_fields{
    fields::ok,
    fields::error,
    Field{"phase", [](const Session& s) { return s.reflection().phase(); }},
    Field{"strikes", [](const Session& s) { return s.reflection().strikes(); }},
    fields::game_over,
    Field{"locked", [](const Session& s) { return s.reflection().locked(); }},
    Field{"board", [](const Session& s) { return s.reflection().board().glyphs(); }},
    Field{"probe", [](const Session& s) { return s.outcome().probe; }},
    Field{"wrongEdges",
          [](const Session& s) {
            const auto& edges = s.outcome().wrong_edges;
            return edges ? std::optional(edges->list()) : std::nullopt;
          }},
    fields::legal_actions<reflection::Game>,
};

// In the order of reflection::Action::Type.
constexpr std::array<std::string_view, 5> reflection_types{"tap", "hold", "probe", "submit",
                                                           "reset"};

const reflection::Puzzle& puzzle_in(const Setup& setup) {
  return std::get<PuzzleForms>(setup).puzzle;
}

class ReflectionSpec final : public fields::SpecWithFields<reflection_fields> {
 public:
  using Type = reflection::Action::Type;

  // A puzzle's forms are claims about each other, which only the user can settle.
  [[nodiscard]] GameTraits traits() const override {
    return {.penalty = "strikes",
            .setup_key = "puzzle",
            .setups = "puzzles",
            .excess = "strikes",
            .mean_excess_key = "meanStrikes",
            .setup_is_claim = true};
  }

  StatedSetup read_setup(Element value, Notes& notes) const override {
    SettledPuzzle settled = settle(read_puzzle(value, notes));
    return {share(std::move(settled.forms)), std::move(settled.disagreements)};
  }

  std::optional<StatedSetup> read_bare_setup(Element value, Notes& notes) const override {
    if (!looks_like_puzzle(value)) return std::nullopt;
    return read_setup(value, notes);
  }

  [[nodiscard]] json::Document write_setup(const Setup& setup) const override {
    return to_json(std::get<PuzzleForms>(setup));
  }

  [[nodiscard]] SharedSetup default_setup() const override { return nullptr; }

  [[nodiscard]] SharedSetup setup_for_seed(std::uint64_t seed) const override {
    return share(puzzle_for_seed(seed));
  }

  [[nodiscard]] std::vector<std::string> identities(const Setup& setup) const override {
    const auto& [blank, clues, icons] = puzzle_in(setup);
    const Picture warps = blank.glyphs();
    std::string text(warps.cells().data(), warps.cells().size());
    for (const reflection::Edge edge : reflection::edges_of(blank.side()))
      text += name(clues[edge]);
    return {text};
  }

  [[nodiscard]] bool same_setup(const Setup& one, const Setup& other) const override {
    return puzzle_in(one).clues == puzzle_in(other).clues &&
           puzzle_in(one).blank == puzzle_in(other).blank;
  }

  [[nodiscard]] std::string first_difference(const Setup& bound, const Setup& own) const override {
    return first_difference_in(puzzle_in(own), puzzle_in(bound));
  }

  // Any board that gives the clues disarms the module, so other icons do not make another puzzle.
  [[nodiscard]] std::string_view minor_difference(const Setup& bound,
                                                  const Setup& own) const override {
    const auto& ours = puzzle_in(bound).icons;
    const auto& theirs = puzzle_in(own).icons;
    return ours && theirs && ours != theirs ? "icon list" : "";
  }

  [[nodiscard]] int level_count(const Setup& /*setup*/) const override { return 0; }

  [[nodiscard]] std::span<const std::string_view> action_types() const override {
    return reflection_types;
  }

  Attempt read_action(std::optional<std::string_view> named, const std::optional<Element>& object,
                      Notes& notes) const override {
    static constexpr std::array<Key, 5> keys{{{"type"}, {"row"}, {"col"}, {"digit"}, {"edge"}}};
    const auto [given_type, row, col, given_digit, edge] = read_members_if_any<keys>(object, notes);
    const auto index = read_action_type(named, given_type, reflection_types);
    if (!index) return tl::unexpected(index.error());
    const auto type = static_cast<Type>(*index);
    if (type == Type::submit || type == Type::reset) return reflection::Action{type};
    if (type == Type::probe) {
      const auto edge_name = edge ? as_text(*edge) : std::nullopt;
      if (!edge_name) return malformed_key("edge", edge, R"(an edge's name, such as "TA" or "L1")");
      return reflection::Action::probe(reflection::edge_named(*edge_name));
    }
    const auto at = read_action_cell(row, col);
    if (!at) return tl::unexpected(at.error());
    if (type == Type::hold) return reflection::Action::hold(*at);
    const auto digit = given_digit ? as_integer(*given_digit) : std::nullopt;
    if (digit < 0 || digit >= reflection::icon_kinds)
      return malformed_key("digit", given_digit, "an integer from 0 to 9");
    return reflection::Action::tap(*at, *digit);
  }

  [[nodiscard]] json::Document write_action(const Action& any) const override {
    const auto& action = std::get<reflection::Action>(any);
    json::Document out{{"type", reflection_types[static_cast<int>(action.type)]}};
    if (action.type == Type::tap || action.type == Type::hold) {
      out.update({{"row", action.at.row}, {"col", action.at.col}});
    }
    if (action.type == Type::tap) out["digit"] = action.digit;
    if (action.type == Type::probe) out["edge"] = name(action.edge);
    return out;
  }

  [[nodiscard]] std::uint64_t digest(const Action& any) const override {
    const auto& [type, at, digit, edge] = std::get<reflection::Action>(any);
    return StableHash().add_numbers(type, at.row, at.col, digit, edge.side, edge.index).value();
  }

  [[nodiscard]] std::optional<Position> cell_of(const Action& any) const override {
    const auto& action = std::get<reflection::Action>(any);
    const bool has_cell = action.type == Type::tap || action.type == Type::hold;
    return has_cell ? std::optional(action.at) : std::nullopt;
  }

  [[nodiscard]] int penalty(const Session& session) const override {
    return session.reflection().strikes();
  }

  [[nodiscard]] int levels_solved(const Session& /*session*/) const override { return 0; }

  [[nodiscard]] int par(const Setup& /*setup*/, int /*levels*/) const override {
    return ReflectionGrade::par;
  }

  [[nodiscard]] std::string why_not_optimal(const Setup& /*setup*/, int strikes) const override {
    return strikes == 0 ? "" : "it has a strike";
  }

  std::optional<MoveGrade> grade_move(const Session& /*session*/,
                                      GradedMoves& /*moves*/) const override {
    return std::nullopt;
  }

  [[nodiscard]] Grade grade_run(const Session& session,
                                const GradedMoves& /*moves*/) const override {
    const int edges = 4 * session.reflection().board().side();
    return ReflectionGrade{edges - session.reflection().wrong_edges().size(), edges};
  }

  [[nodiscard]] Picture pieces(const Session& session) const override {
    return session.reflection().board().glyphs();
  }

  [[nodiscard]] std::string draw(const Session& session,
                                 const io::Palette& palette) const override {
    return draw_reflection(session, palette);
  }

  [[nodiscard]] int scene_number(const Session& /*session*/) const override { return 0; }

  [[nodiscard]] json::Document scene(const Session& session) const override {
    return reflection_scene(session);
  }

  void add_to_frame(json::Document& frame, const Session& session) const override {
    add_reflection_to_frame(frame, session);
  }
};

constexpr ReflectionSpec reflection_instance;

}  // namespace

const GameSpec& reflection_spec = reflection_instance;

}  // namespace beamcheck
