#include "replay/puzzles/solve.hpp"

#include <fmt/format.h>

#include <chrono>

#include "beamcheck/laser/solver.hpp"
#include "beamcheck/reflection/solver.hpp"
#include "replay/transcript/writer.hpp"

namespace beamcheck {
namespace {

using Kind = Solution::Kind;

Solution solution_of(const laser::Levels& /*levels*/, const SharedSetup& setup,
                     const SolveOptions& options) {
  if (options.count)
    return {Kind::wrong_game, options.name_option("count", "") + " is for Reflection puzzles"};
  TranscriptWriter writer(setup);
  while (!writer.session().over()) {
    const laser::Game& game = writer.session().laser();
    const auto edits = laser::solve(game.board());
    if (!edits) return {Kind::none, fmt::format("level {} has no solution", game.level())};
    for (const laser::Action& edit : *edits) writer.play(edit);
    writer.play(laser::Action::next_level());
  }
  return {Kind::found, writer.line()};
}

Solution solution_of(const PuzzleForms& forms, const SharedSetup& setup,
                     const SolveOptions& options) {
  using Clock = std::chrono::steady_clock;
  const auto end = Clock::now() + std::chrono::duration<double>(options.timeout);
  const auto should_give_up = [&] { return Clock::now() >= end || options.is_cancelled(); };
  const auto found =
      reflection::solve(forms.puzzle, {options.count ? options.limit : 1, should_give_up});
  if (found.gave_up) {
    return {Kind::gave_up,
            fmt::format("gave up after {} s, with {} found; a longer {} may finish",
                        options.timeout, found.count, options.name_option("timeout", ""))};
  }
  if (options.count) return {Kind::counted, {}, found.count};
  if (!found.first) return {Kind::none, "the puzzle has no solution"};
  TranscriptWriter writer(setup);
  for (const reflection::Action& move : moves_to_submit(*found.first)) writer.play(move);
  return {Kind::found, writer.line()};
}

}  // namespace

Solution solve_setup(const SharedSetup& setup, const SolveOptions& options) {
  return std::visit([&](const auto& typed) { return solution_of(typed, setup, options); }, *setup);
}

}  // namespace beamcheck
