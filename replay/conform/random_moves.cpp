#include "replay/conform/random_moves.hpp"

#include "beamcheck/laser/generator.hpp"
#include "beamcheck/laser/solver.hpp"
#include "beamcheck/reflection/generator.hpp"
#include "engine/laser/edits.hpp"
#include "engine/laser/random_action.hpp"
#include "engine/reflection/random_action.hpp"
#include "replay/conform/setups.hpp"

namespace beamcheck::conform {
namespace {

/// A move with one thing changed. Most changes make it malformed or out of bounds, but not all.
json::Document garbled(Random& random, json::Document move) {
  using json::Document;
  const std::string key =
      std::next(move.begin(), random.below(static_cast<int>(move.size()))).key();
  Document& value = move[key];
  const bool is_number = value.is_number();
  switch (random.below(9)) {
    case 0: return random.pick(Document::array({nullptr, 7, "reset", Document::array()}));
    case 1: move.erase(key); break;
    case 2: move["remark"] = "extra keys are allowed"; break;
    case 3: value = random.pick(Document::array({nullptr, true, Document::array()})); break;
    case 4: value = is_number ? Document(value.dump()) : Document(1); break;
    case 5: value = is_number ? Document(value.get<double>() + 0.5) : Document("?"); break;
    case 6: value = is_number ? Document(random.pick(std::array{-1, 10})) : Document(""); break;
    case 7:  // Wraps round to the same value in 32 bits.
      if (is_number) value = value.get<std::int64_t>() + (std::int64_t{1} << 32);
      break;
    default:
      if (is_number) value = value.get<double>();
  }
  return move;
}

class Player {
 public:
  Player(Random& random, const SharedSetup& setup, Profile profile)
      : random_(random), profile_(profile), session_(setup) {}

  std::vector<json::Document> play_out() && {
    if (session_.kind() == GameKind::reflection) {
      play_reflection();
    } else {
      play_laser_reflect();
    }
    return std::move(moves_);
  }

 private:
  void make(const Action& action) {
    moves_.push_back(to_json(action));
    play(session_, moves_.back());
  }

  void make_carelessly(const Action& action) {
    if (profile_ == Profile::published || !random_.one_in(6)) return make(action);
    moves_.push_back(garbled(random_, to_json(action)));
    play(session_, moves_.back());
  }

  /// Picks a kind of cell first, so that the one source is hit as often as the many empty cells.
  template <class Board>
  Position cell_of_any_kind(const Board& board) {
    const Picture glyphs = board.glyphs();
    std::map<char, std::vector<Position>> kinds;
    for_each_position(glyphs.size(), [&](Position at) { kinds[glyphs[at]].push_back(at); });
    for (const Ray ray : rays_into(glyphs.size())) kinds[' '].push_back(ray.from);
    const int kind = random_.below(static_cast<int>(kinds.size()));
    return random_.pick(std::next(kinds.begin(), kind)->second);
  }

  void play_laser_reflect() {
    const laser::Game& game = session_.laser();
    while (!game.over()) {
      const int level = game.level();
      if (!wander(14)) return;
      if (game.over() || game.level() != level) continue;
      const auto edits = solve(game.board());
      if (!edits) return;
      for (const laser::Action& edit : *edits) make(edit);
      make(laser::Action::next_level());
    }
    wander(3);
  }

  /// Careless moves, while the level lasts. False if the game should end here.
  bool wander(int moves) {
    const laser::Game& game = session_.laser();
    for (const auto stage = std::pair(game.level(), game.over());
         moves > 0 && stage == std::pair(game.level(), game.over()); --moves) {
      if (random_.one_in(3)) {
        make_carelessly(random_.pick(laser::edits_at(cell_of_any_kind(game.board()))));
      } else {
        make_carelessly(random_action(random_, game));
      }
      // Only a game's last move may be a refused one there, so some games end on each kind.
      if (profile_ == Profile::published && session_.refusal() && random_.one_in(16)) return false;
    }
    return true;
  }

  void fiddle(int rounds) {
    using reflection::Action;
    for (; rounds > 0; --rounds) {
      make_carelessly(random_action(random_, session_.reflection()));
      if (!random_.one_in(3)) continue;
      const Position at = cell_of_any_kind(session_.reflection().board());
      if (random_.one_in(2)) make_carelessly(Action::hold(at));
      make_carelessly(Action::tap(at, random_.below(reflection::icon_kinds)));
    }
  }

  void play_reflection() {
    using reflection::Action;
    fiddle(6);
    if (const auto& answer = std::get<PuzzleForms>(session_.setup()).answer) {
      make(Action::reset());
      for (const Action& action : moves_to_submit(*answer)) {
        if (action.type == Action::Type::submit && random_.one_in(3)) fiddle(2);
        make(action);
      }
    } else {
      fiddle(20);
    }
    auto edges = reflection::edges_of(session_.reflection().board().side());
    random_.shuffle(edges);
    edges.resize(10);
    for (const reflection::Edge edge : edges) make(Action::probe(edge));
    fiddle(3);
  }

  Random& random_;
  Profile profile_;
  Session session_;
  std::vector<json::Document> moves_;
};

}  // namespace

std::vector<json::Document> random_moves(Random& random, const SharedSetup& setup,
                                         Profile profile) {
  return Player(random, setup, profile).play_out();
}

}  // namespace beamcheck::conform
