#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "beamcheck/fuzz.hpp"
#include "fuzz/kit/transcript.hpp"

namespace beamcheck::fuzz {
namespace {

/// Far more than any long beam needs, and a bound on the time for a game of a thousand levels.
constexpr int most_tries = 30'000;
struct OutOfTries {};

std::string drawn(const Picture& picture) {
  std::string text;
  for (int row = 0; row < picture.size().rows; ++row)
    text += fmt::format("  {}\n", row_of(picture, row));
  return text;
}

std::string drawing_of(const LaserCase& run) {
  const laser::Game game = end_of(run);
  const auto [from, heading] = game.board().source();
  const Position target = game.board().target();
  return fmt::format("From row {}, col {}, heading {}, to row {}, col {}:\n{}", from.row, from.col,
                     name(heading), target.row, target.col, drawn(game.board().draw()));
}

std::string drawing_of(const ReflectionCase& run) {
  const std::string when =
      run.actions.empty() ? "At the start" : "After " + json_of(run.actions.back());
  return fmt::format("{}:\n{}", when, drawn(end_of(run).board().glyphs()));
}

/// A case with what is wrong with it. It is kept, since a fault that depends on chance or on
/// earlier cases may not show again.
template <class Case>
struct Finding {
  Case run;
  std::string violation;
  std::optional<Claim> claim = {};
};

template <class Case>
std::optional<Finding<Case>> finding_in(const Check<Case>& check, const Case& run) try {
  check.apply_to(run);
  return std::nullopt;
} catch (const FalseClaim& error) {
  Case so_far = run;
  so_far.actions.resize(std::min(error.claim.step, run.actions.size()));
  return Finding<Case>{std::move(so_far), error.what(), error.claim};
} catch (const std::exception& error) {
  return Finding<Case>{run, error.what()};
}

template <class Case>
std::optional<Failure> smallest_failure(const Check<Case>& check, const Case& run) {
  std::optional<Finding<Case>> best = finding_in(check, run);
  if (!best) return std::nullopt;
  int tries = 0;
  const auto fails = [&](const Case& simpler) {
    if (++tries > most_tries) throw OutOfTries{};
    auto finding = finding_in(check, simpler);
    if (finding) best = finding;
    return finding.has_value();
  };
  try {
    shrunk(best->run, fails, check.support);
  } catch (const OutOfTries&) {
    best->violation += "; a smaller case may fail too";
  }
  return Failure{best->violation, drawing_of(best->run),
                 json_of(best->run, best->violation, best->claim)};
}

}  // namespace

std::optional<Failure> find_failure(const Check<LaserCase>& check, const LaserCase& run) {
  return smallest_failure(check, run);
}

std::optional<Failure> find_failure(const Check<ReflectionCase>& check, const ReflectionCase& run) {
  return smallest_failure(check, run);
}

void abort_with(const Failure& failure) {
  fmt::print(stderr, "Violation: {}\n{}", failure.violation, failure.drawing);
  const char* const path = std::getenv("BEAMCHECK_FAILURE");
  if (path != nullptr && std::ofstream(path) << failure.transcript << std::flush) {
    fmt::print(stderr, "Saved as {}\n", path);
  } else {
    if (path != nullptr) fmt::print(stderr, "Cannot write {}, so here is the transcript:\n", path);
    fmt::print(stderr, "{}", failure.transcript);
  }
  std::abort();
}

}  // namespace beamcheck::fuzz
