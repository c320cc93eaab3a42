#include "replay/conform/games.hpp"

#include <array>
#include <iterator>

#include "beamcheck/fuzz/shrink.hpp"

namespace beamcheck::conform {
namespace {

using json::Document;

/// A move with one thing changed. Most changes make it malformed or out of bounds, but not all.
Document garbled(Random& random, Document move) {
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
    case 6: value = is_number ? Document(key == "digit" ? 10 : -1) : Document(""); break;
    case 7:  // Wraps round to the same value in 32 bits.
      if (is_number) value = value.get<std::int64_t>() + (std::int64_t{1} << 32);
      break;
    default:
      if (is_number) value = value.get<double>();
  }
  return move;
}

SharedSetup setup_of(const fuzz::LaserCase& run) {
  laser::Levels levels;
  for (const fuzz::LaserLevel& level : run.levels)
    levels.push_back({"conform", parse_level(level).value()});
  return share(std::move(levels));
}

SharedSetup setup_of(const fuzz::ReflectionCase& run) {
  const reflection::Board answer = fuzz::parse_answer(run.answer).value();
  return share(PuzzleForms{reflection::Puzzle::of(answer), answer});
}

/// How the generator spells the action that a move is read as. Null if it is malformed.
Document plain(GameKind game, const Document& move) {
  const Attempt attempt = read_move(game, move);
  return attempt ? to_json(*attempt) : Document();
}

bool is_plain(GameKind game, const Document& move) {
  return !move.is_null() && json::write(plain(game, move)) == json::write(move);
}

/// The kit knows only actions. In its cases, a move that is malformed or oddly spelt is represented
/// by an action far off the board, whose column says which move it is.
constexpr int stand_in_row = -1'000'000'007;

laser::Action stand_in(const fuzz::LaserCase& /*run*/, Position at) {
  return laser::Action::remove(at);
}

reflection::Action stand_in(const fuzz::ReflectionCase& /*run*/, Position at) {
  return reflection::Action::hold(at);
}

template <class Case>
void shrink_as(Case run, const Script& script, const fuzz::Support& support,
               const std::function<bool(const Script&)>& fails) {
  using GameAction = typename decltype(run.actions)::value_type;
  const GameKind game = game_of(*script.setup);
  for (const Document& move : script.moves) {
    const Position own{stand_in_row, -static_cast<int>(run.actions.size())};
    run.actions.push_back(is_plain(game, move) ? std::get<GameAction>(*read_move(game, move))
                                               : stand_in(run, own));
  }
  const auto case_fails = [&](const Case& simpler) {
    Script tried{setup_of(simpler), {}, script.seed};
    for (const GameAction& action : simpler.actions) {
      tried.moves.push_back(action.at.row == stand_in_row ? script.moves[-action.at.col]
                                                          : to_json(action));
    }
    return fails(tried);
  };
  shrunk(std::move(run), case_fails, support);
}

}  // namespace

Games::Games(GameKind game, std::uint64_t seed, const Scope& scope)
    : game_(game),
      scope_(scope),
      random_(~seed),
      laser_dealer_(seed, scope.support),
      reflection_dealer_(seed, scope.support) {}

// A garbled move that does not mean the same is refused, so the plain one follows it.
template <class GameAction>
std::vector<Document> Games::spelt(const std::vector<GameAction>& actions) {
  const bool may_garble = scope_.profile == Profile::full && !scope_.support.only_traces;
  const int odds = std::max(5, static_cast<int>(actions.size()) / 100);
  std::vector<Document> moves;
  for (const GameAction& action : actions) {
    Document move = to_json(action);
    if (may_garble && random_.one_in(odds)) {
      moves.push_back(garbled(random_, move));
      if (plain(game_, moves.back()) == move) continue;
    }
    moves.push_back(std::move(move));
  }
  return moves;
}

Script Games::next() {
  const auto script_of = [&](const auto& run) { return Script{setup_of(run), spelt(run.actions)}; };
  switch (game_) {
    case GameKind::laser_reflect: return script_of(laser_dealer_.next());
    case GameKind::reflection: break;
  }
  return script_of(reflection_dealer_.next());
}

std::vector<Document> Games::moves_on(const SharedSetup& setup, fuzz::Play play) {
  fuzz::Choices choices{Random(random_.next())};
  const Session start(setup);
  switch (game_) {
    case GameKind::laser_reflect:
      return spelt(moves_for(start.laser(), play, choices, scope_.support));
    case GameKind::reflection: break;
  }
  return spelt(moves_for(start.reflection(), std::get<PuzzleForms>(*setup).answer, play, choices,
                         scope_.support));
}

std::string unsupported_in(const Setup& setup, const fuzz::Support& support) {
  if (const auto* const forms = std::get_if<PuzzleForms>(&setup)) {
    const reflection::Board board = forms->answer.value_or(reflection::Game(forms->puzzle).board());
    return fuzz::unsupported(board.glyphs(), support);
  }
  // Scope::admit is more exact about sources: only a beam that crosses one is left out.
  fuzz::Support any_source = support;
  any_source.inside_sources = true;
  for (const laser::Level& level : std::get<laser::Levels>(setup)) {
    if (auto extra = unsupported(fuzz::level_of(level.board), any_source); !extra.empty())
      return extra;
  }
  return {};
}

void shrink_moves(const Script& script, const std::function<bool(const Script&)>& fails) {
  fuzz::shortened(script.moves, [&](const std::vector<Document>& moves) {
    return fails({script.setup, moves, script.seed});
  });
}

Script plainly_spelt(Script script, std::size_t kept) {
  const GameKind game = game_of(*script.setup);
  const auto moves = std::exchange(script.moves, {});
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const bool is_kept = index + kept >= moves.size();
    const Document move = is_kept ? moves[index] : plain(game, moves[index]);
    if (is_kept || !move.is_null()) script.moves.push_back(move);
  }
  return script;
}

void shrink_script(const Script& script, const fuzz::Support& support,
                   const std::function<bool(const Script&)>& fails) {
  if (const auto* const levels = std::get_if<laser::Levels>(script.setup.get())) {
    fuzz::LaserCase run;
    for (const laser::Level& level : *levels) run.levels.push_back(fuzz::level_of(level.board));
    shrink_as(std::move(run), script, support, fails);
  } else if (const auto& answer = std::get<PuzzleForms>(*script.setup).answer) {
    shrink_as(fuzz::ReflectionCase{answer->glyphs(), {}}, script, support, fails);
  } else {
    shrink_moves(script, fails);
  }
}

}  // namespace beamcheck::conform
