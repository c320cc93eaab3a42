#pragma once

// Fuzzes a tracer or a game in process, against beamcheck's engine. See docs/fuzzing-yours.md.
//
//   extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
//     return beamcheck::fuzz::run(beamcheck::fuzz::laser_tracer(my_trace), data, size);
//   }

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "beamcheck/fuzz/games.hpp"
#include "beamcheck/fuzz/shrink.hpp"

namespace beamcheck::fuzz {

/// What a check throws when a case fails. Any other std::exception counts as a failure too.
struct Violation : std::logic_error {
  using std::logic_error::logic_error;
};

/// What must hold of a case, and the cases that it can be asked of.
template <class Case>
struct Check {
  std::function<void(const Case&)> apply_to;
  Support support = {};
};

/// What a game says of itself, as in a transcript's snapshot. Only the fields given are compared.
struct LaserState {
  std::optional<bool> ok = {};
  std::optional<Refusal> error = {};
  std::optional<int> level = {};
  std::optional<laser::Phase> phase = {};
  std::optional<int> edits = {};
  std::optional<int> score = {};
  std::optional<laser::BeamEnd> beam_end = {};
  std::optional<int> beam_length = {};
  std::optional<Picture> board = {};  ///< With `S`, `T` and the beam.
};

struct ReflectionState {
  std::optional<bool> ok = {};
  std::optional<Refusal> error = {};
  std::optional<reflection::Phase> phase = {};
  std::optional<int> strikes = {};
  std::optional<std::vector<Position>> locked = {};  ///< In row-major order.
  std::optional<reflection::Clue> probe = {};
  std::optional<std::vector<reflection::Edge>> wrong_edges = {};  ///< In listed order.
  std::optional<Picture> board = {};
};

/// Plays a case on the engine, and throws Violation at the first state of theirs that differs.
void compare(const LaserCase& run, const LaserState& start,
             const std::function<LaserState(const laser::Action&)>& apply);
void compare(const ReflectionCase& run, const ReflectionState& start,
             const std::function<ReflectionState(const reflection::Action&)>& apply);

Check<LaserCase> laser_tracer(std::function<laser::Beam(const LaserLevel&)> trace,
                              Support support = {});
Check<ReflectionCase> reflection_tracer(
    std::function<reflection::Clue(const Picture&, reflection::Edge)> trace, Support support = {});

/// `Game` is made from a `std::vector<LaserLevel>`. Its `state()` and its `apply(action)` each give
/// a LaserState.
template <class Game>
Check<LaserCase> laser_game(Support support = {}) {
  const auto check = [](const LaserCase& run) {
    Game game(run.levels);
    compare(run, game.state(), [&](const laser::Action& action) { return game.apply(action); });
  };
  return {check, std::move(support)};
}

/// `Game` is made from the answer's Picture. Its `state()` and its `apply(action)` each give a
/// ReflectionState.
template <class Game>
Check<ReflectionCase> reflection_game(Support support = {}) {
  const auto check = [](const ReflectionCase& run) {
    Game game(run.answer);
    compare(run, game.state(),
            [&](const reflection::Action& action) { return game.apply(action); });
  };
  return {check, std::move(support)};
}

/// The simplest case found that fails.
struct Failure {
  std::string violation;
  std::string drawing;     ///< Of the last board, in plain text.
  std::string transcript;  ///< For `beamcheck show`, `verify` and `conform --replay`.
};

/// Nothing if the case passes.
std::optional<Failure> find_failure(const Check<LaserCase>& check, const LaserCase& run);
std::optional<Failure> find_failure(const Check<ReflectionCase>& check, const ReflectionCase& run);

/// Prints a failure and aborts, which is how a fuzzer learns of it. The transcript goes to the file
/// that BEAMCHECK_FAILURE names, or failing that is printed too.
[[noreturn]] void abort_with(const Failure& failure);

/// The whole of an LLVMFuzzerTestOneInput.
template <class Case>
int run(const Check<Case>& check, const std::uint8_t* data, std::size_t size) {
  if (const auto failure = find_failure(check, case_from<Case>({data, size}, check.support)))
    abort_with(*failure);
  return 0;
}

}  // namespace beamcheck::fuzz
