#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <tuple>

#include "beamcheck/laser/solver.hpp"
#include "replay/games/fields.hpp"
#include "replay/games/laser/draw.hpp"
#include "replay/games/laser/levels.hpp"
#include "replay/games/members.hpp"
#include "replay/games/stable_hash.hpp"

namespace beamcheck {
namespace {

using fields::Field;

constexpr std::tuple laser_fields{
    fields::ok,
    fields::error,
    Field{"level", [](const Session& s) { return s.laser().level(); }},
    Field{"phase", [](const Session& s) { return s.laser().phase(); }},
    Field{"edits", [](const Session& s) { return s.laser().edits(); }},
    Field{"score", [](const Session& s) { return s.shown_score(); }},
    fields::game_over,
    Field{"beamEnd", [](const Session& s) { return s.laser().beam().end; }},
    Field{"beamLength", [](const Session& s) { return s.laser().beam().length; }},
    Field{"board", [](const Session& s) { return s.laser().board().draw(); }},
    fields::legal_actions<laser::Game>,
};

// In the order of laser::Action::Type.
constexpr std::array<std::string_view, 4> laser_types{"place", "rotate", "remove", "next_level"};

const laser::Levels& levels_in(const Setup& setup) { return std::get<laser::Levels>(setup); }

std::optional<Action> best_move(const laser::Board& board) {
  const auto edits = laser::solve(board);
  if (!edits || edits->empty()) return std::nullopt;
  return edits->front();
}

Merit merit_of(std::optional<int> before, std::optional<int> after) {
  if (before == after) return Merit::wasted;
  return after < before ? Merit::best : Merit::blunder;
}

bool was_edit(const Session& session) {
  return session.accepted() == true &&
         std::get<laser::Action>(*session.attempt()).type != laser::Action::Type::next_level;
}

class LaserSpec final : public fields::SpecWithFields<laser_fields> {
 public:
  using Type = laser::Action::Type;

  [[nodiscard]] GameTraits traits() const override {
    return {.penalty = "score",
            .setup_key = "levels",
            .setups = "levels",
            .excess = "excess",
            .mean_excess_key = "meanExcess",
            .has_levels = true};
  }

  StatedSetup read_setup(Element value, Notes& notes) const override {
    return {share(read_levels(value, notes)), {}};
  }

  std::optional<StatedSetup> read_bare_setup(Element value, Notes& notes) const override {
    if (!looks_like_level(value)) return std::nullopt;
    return StatedSetup{share(laser::Levels{read_level(value, notes)}), {}};
  }

  [[nodiscard]] json::Document write_setup(const Setup& setup) const override {
    return to_json(levels_in(setup));
  }

  [[nodiscard]] SharedSetup default_setup() const override { return builtin_setup(); }

  [[nodiscard]] SharedSetup setup_for_seed(std::uint64_t /*seed*/) const override {
    return builtin_setup();
  }

  [[nodiscard]] std::vector<std::string> identities(const Setup& setup) const override {
    std::vector<std::string> texts;
    for (const auto& [name, board] : levels_in(setup)) {
      const Picture glyphs = board.glyphs();
      const auto [from, heading] = board.source();
      texts.push_back(fmt::format("{} {} {},{},{} {},{};",
                                  std::string_view(glyphs.cells().data(), glyphs.cells().size()),
                                  glyphs.size().cols, from.row, from.col, beamcheck::name(heading),
                                  board.target().row, board.target().col));
    }
    return texts;
  }

  [[nodiscard]] bool same_setup(const Setup& one, const Setup& other) const override {
    return std::ranges::equal(levels_in(one), levels_in(other), {}, &laser::Level::board,
                              &laser::Level::board);
  }

  [[nodiscard]] std::string first_difference(const Setup& bound, const Setup& own) const override {
    return first_difference_in(levels_in(own), levels_in(bound));
  }

  [[nodiscard]] std::string_view minor_difference(const Setup& /*bound*/,
                                                  const Setup& /*own*/) const override {
    return {};
  }

  [[nodiscard]] int level_count(const Setup& setup) const override {
    return static_cast<int>(levels_in(setup).size());
  }

  [[nodiscard]] std::span<const std::string_view> action_types() const override {
    return laser_types;
  }

  Attempt read_action(std::optional<std::string_view> named, const std::optional<Element>& object,
                      Notes& notes) const override {
    static constexpr std::array<Key, 4> keys{{{"type"}, {"row"}, {"col"}, {"orientation"}}};
    const auto [given_type, row, col, orientation] = read_members_if_any<keys>(object, notes);
    const auto index = read_action_type(named, given_type, laser_types);
    if (!index) return tl::unexpected(index.error());
    const auto type = static_cast<Type>(*index);
    if (type == Type::next_level) return laser::Action::next_level();
    const auto at = read_action_cell(row, col);
    if (!at) return tl::unexpected(at.error());
    if (type != Type::place) return laser::Action{type, *at};
    const auto glyph = orientation ? as_text(*orientation) : std::nullopt;
    if (glyph != "/" && glyph != "\\")
      return malformed_key("orientation", orientation, R"("/" or "\\")");
    return laser::Action::place(*at, static_cast<laser::Mirror>(glyph->front()));
  }

  [[nodiscard]] json::Document write_action(const Action& any) const override {
    const auto& action = std::get<laser::Action>(any);
    json::Document out{{"type", laser_types[static_cast<int>(action.type)]}};
    if (action.type != Type::next_level)
      out.update({{"row", action.at.row}, {"col", action.at.col}});
    if (action.type == Type::place) {
      out["orientation"] = std::string{static_cast<char>(action.mirror)};
    }
    return out;
  }

  [[nodiscard]] std::uint64_t digest(const Action& any) const override {
    const auto& [type, at, mirror] = std::get<laser::Action>(any);
    return StableHash().add_numbers(type, at.row, at.col, mirror).value();
  }

  [[nodiscard]] std::optional<Position> cell_of(const Action& any) const override {
    const auto& action = std::get<laser::Action>(any);
    return action.type == Type::next_level ? std::nullopt : std::optional(action.at);
  }

  [[nodiscard]] int penalty(const Session& session) const override {
    return session.laser().score();
  }

  [[nodiscard]] int levels_solved(const Session& session) const override {
    const laser::Game& game = session.laser();
    return game.level() + (game.phase() == laser::Phase::playing ? 0 : 1);
  }

  [[nodiscard]] int par(const Setup& setup, int levels) const override {
    int sum = 0;
    for (int i = 0; i < levels; ++i) sum += laser::edits_to_go(levels_in(setup)[i].board).value();
    return sum;
  }

  [[nodiscard]] std::string why_not_optimal(const Setup& setup, int score) const override {
    const int best = par(setup, level_count(setup));
    return score == best ? "" : fmt::format("the score is {} and par is {}", score, best);
  }

  std::optional<MoveGrade> grade_move(const Session& session, GradedMoves& moves) const override {
    const std::optional<int> before = moves.last_to_go;
    const std::optional<Action> best = moves.best_move;
    if (!session.refusal()) {
      const laser::Board& board = session.laser().board();
      moves.last_to_go = laser::edits_to_go(board);
      if (moves.best_moves == BestMoves::wanted) moves.best_move = best_move(board);
    }
    MoveGrade move{moves.last_to_go, {}, {}};
    if (session.step() > 0) moves.to_go.push_back(move.to_go);
    if (!was_edit(session)) return move;
    move.merit = merit_of(before, move.to_go);
    if (move.merit != Merit::best) move.better = best;
    ++moves.by_merit[static_cast<int>(*move.merit)];
    return move;
  }

  [[nodiscard]] Grade grade_run(const Session& session, const GradedMoves& moves) const override {
    const int solved = levels_solved(session);
    const int best = par(session.setup(), solved);
    return LaserGrade{solved, best, penalty(session) - best, moves.to_go, moves.by_merit};
  }

  [[nodiscard]] Picture pieces(const Session& session) const override {
    return session.laser().board().glyphs();
  }

  [[nodiscard]] std::string draw(const Session& session,
                                 const io::Palette& palette) const override {
    return draw_laser(session, palette);
  }

  [[nodiscard]] int scene_number(const Session& session) const override {
    return session.laser().level();
  }

  [[nodiscard]] json::Document scene(const Session& session) const override {
    return laser_scene(session);
  }

  void add_to_frame(json::Document& frame, const Session& session) const override {
    add_laser_to_frame(frame, session);
  }
};

constexpr LaserSpec laser_instance;

}  // namespace

const GameSpec& laser_spec = laser_instance;

}  // namespace beamcheck
