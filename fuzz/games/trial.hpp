#pragma once

// How a fuzz target holds a case to an invariant.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <span>
#include <string>

#include "beamcheck/random.hpp"
#include "fuzz/invariants/shrink.hpp"
#include "fuzz/invariants/transcript.hpp"

namespace beamcheck::fuzz {

/// Rations costly invariants. It goes by a hash of the input, so a finding repeats, while a fuzzer
/// cannot learn to ask for them every time.
class Lottery {
 public:
  explicit Lottery(std::span<const std::uint8_t> input) {
    const auto head = input.first(std::min<std::size_t>(input.size(), 128));  // Few cases use more.
    for (const std::uint8_t byte : head) random_ = Random(random_.next() ^ byte);
  }

  bool one_in(int odds) { return random_.one_in(odds); }

 private:
  Random random_{0};
};

template <class Case>
using Invariant = void (*)(const Case&);

/// Any exception counts: the solvers throw when their own checks fail.
template <class Case>
std::optional<std::string> violation_of(Invariant<Case> invariant, const Case& run) {
  try {
    invariant(run);
    return std::nullopt;
  } catch (const std::exception& violation) {
    return violation.what();
  }
}

/// To the file that BEAMCHECK_FAILURE names, or failing that to standard error.
inline void save_failure(const std::string& transcript) {
  if (const char* const path = std::getenv("BEAMCHECK_FAILURE")) {
    if (std::ofstream(path) << transcript << std::flush) return;
    std::fprintf(stderr, "Cannot write %s, so here is the transcript:\n", path);
  }
  std::fputs(transcript.c_str(), stderr);
}

/// On a violation, saves the smallest case that still shows one, and aborts.
template <class Case>
void hold(const Case& run, Invariant<Case> invariant) {
  if (!violation_of(invariant, run)) return;
  const Case smallest =
      shrunk(run, [&](const Case& other) { return violation_of(invariant, other).has_value(); });
  const std::string violation = violation_of(invariant, smallest).value();
  save_failure(json_of(smallest, violation));
  std::fprintf(stderr, "Violation: %s\n", violation.c_str());
  std::abort();
}

}  // namespace beamcheck::fuzz
