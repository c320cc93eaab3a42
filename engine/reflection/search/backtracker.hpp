// The exact search. It guesses what a cell does to a beam that has reached it, settles the sketch,
// and later tries the opposite, so that every board lies under exactly one branch. Lasers that have
// often led to dead ends are taken up first, in this run and the next.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/reflection/search/fillings.hpp"
#include "engine/reflection/search/odds.hpp"

namespace beamcheck::reflection::search {

class Backtracker {
 public:
  /// Counts up to a positive `limit`.
  Backtracker(const Layout& layout, std::uint64_t limit, Effort& effort);

  /// Searches afresh from a settled sketch, guided by each cell's odds. True if the count is now
  /// final; false if the effort was given up, or the budget ran out with no solution found.
  bool run(const Sketch& start, std::span<const Odds> odds, std::int64_t budget);

  [[nodiscard]] const Fillings& found() const { return found_; }

 private:
  struct Guess {
    int cell = 0;
    PieceSet pieces = 0;
  };

  [[nodiscard]] Guess choose(const Sketch& sketch, std::span<const Odds> odds) const;
  bool assume(Sketch& sketch, int cell, PieceSet pieces);
  void tally(const Sketch& sketch);

  const Layout& layout_;
  std::uint64_t limit_;
  Effort& effort_;
  std::array<float, max_lasers> dead_ends_{};
  Fillings found_;
};

}  // namespace beamcheck::reflection::search
