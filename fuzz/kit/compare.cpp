#include "beamcheck/fuzz.hpp"
#include "fuzz/kit/transcript.hpp"

namespace beamcheck::fuzz {
namespace {

/// Compares the fields of one state after another.
class StateChecker {
 public:
  /// `truth` is called only for a field that is claimed. It gives nothing if this step lacks it.
  template <class Value, class Truth>
  void field(std::string_view key, const std::optional<Value>& claimed, Truth truth) {
    if (!claimed) return;
    ++compared_;
    const std::optional<Value> right = truth();
    if (claimed != right)
      throw FalseClaim({step_, key, json_of(*claimed)}, right ? json_of(*right) : "absent");
  }

  template <class State, class Result>
  void outcome(const State& state, const Result& result) {
    ++step_;
    field("ok", state.ok, [&] { return result.has_value(); });
    field("error", state.error,
          [&] { return result ? std::nullopt : std::optional(result.error()); });
  }

  void state(const LaserState& state, const laser::Game& game) {
    field("level", state.level, [&] { return game.level(); });
    field("phase", state.phase, [&] { return game.phase(); });
    field("edits", state.edits, [&] { return game.edits(); });
    field("score", state.score, [&] { return game.score(); });
    field("beamEnd", state.beam_end, [&] { return game.beam().end; });
    field("beamLength", state.beam_length, [&] { return game.beam().length; });
    field("board", state.board, [&] { return game.board().draw(); });
  }

  void state(const ReflectionState& state, const reflection::Game& game,
             const reflection::Outcome& outcome) {
    field("phase", state.phase, [&] { return game.phase(); });
    field("strikes", state.strikes, [&] { return game.strikes(); });
    field("locked", state.locked, [&] { return game.locked(); });
    field("probe", state.probe, [&] { return outcome.probe; });
    field("wrongEdges", state.wrong_edges, [&] {
      return outcome.wrong_edges ? std::optional(outcome.wrong_edges->list()) : std::nullopt;
    });
    field("board", state.board, [&] { return game.board().glyphs(); });
  }

  [[nodiscard]] bool has_compared() const { return compared_ > 0; }

 private:
  std::size_t step_ = 0;
  std::size_t compared_ = 0;
};

void require_claims(const StateChecker& checker, std::size_t actions) {
  if (!checker.has_compared() && actions > 0)
    throw Violation("nothing was compared: no state has a field");
}

/// Returns the checker, which knows whether any field was compared.
StateChecker compare_reflection(
    const ReflectionCase& run, reflection::Game& game, const ReflectionState& start,
    const std::function<ReflectionState(const reflection::Action&)>& apply) {
  StateChecker checker;
  checker.state(start, game, {});
  for (const reflection::Action& action : run.actions) {
    const ReflectionState state = apply(action);
    const auto result = game.apply(action);
    checker.outcome(state, result);
    checker.state(state, game, result.value_or(reflection::Outcome{}));
  }
  return checker;
}

}  // namespace

void compare(const LaserCase& run, const LaserState& start,
             const std::function<LaserState(const laser::Action&)>& apply) {
  laser::Game game = start_of(run);
  StateChecker checker;
  checker.state(start, game);
  for (const laser::Action& action : run.actions) {
    const LaserState state = apply(action);
    checker.outcome(state, game.apply(action));
    checker.state(state, game);
  }
  require_claims(checker, run.actions.size());
}

void compare(const ReflectionCase& run, const ReflectionState& start,
             const std::function<ReflectionState(const reflection::Action&)>& apply) {
  reflection::Game game = start_of(run);
  require_claims(compare_reflection(run, game, start, apply), run.actions.size());
}

Check<LaserCase> laser_tracer(std::function<laser::Beam(const LaserLevel&)> trace,
                              Support support) {
  support.only_traces = true;
  const auto check = [trace = std::move(trace)](const LaserCase& run) {
    for (const LaserLevel& level : run.levels) {
      const laser::Beam beam = trace(level);
      compare(LaserCase{{level}, {}}, {.beam_end = beam.end, .beam_length = beam.length}, {});
    }
  };
  return {check, std::move(support)};
}

Check<ReflectionCase> reflection_tracer(
    std::function<reflection::Clue(const Picture&, reflection::Edge)> trace, Support support) {
  support.only_traces = true;
  const auto check = [trace = std::move(trace)](const ReflectionCase& run) {
    reflection::Game game = start_of(run);
    compare_reflection(run, game, {}, [&](const reflection::Action& action) -> ReflectionState {
      const bool fires =
          action.type == reflection::Action::Type::probe && action.edge.fits(game.board().side());
      if (!fires) return {};
      return {.probe = trace(game.board().glyphs(), action.edge)};
    });
  };
  return {check, std::move(support)};
}

}  // namespace beamcheck::fuzz
