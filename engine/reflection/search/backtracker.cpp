#include "engine/reflection/search/backtracker.hpp"

#include <limits>

namespace beamcheck::reflection::search {
namespace {

/// Each laser's count starts this high, so that its first few dead ends do not outweigh the odds.
constexpr float dead_ends_at_first = 20;

/// Keeps a guess that looks certain from hiding the other reasons to prefer a laser.
constexpr float least_doubt = 0.03F;

struct Way {
  PieceSet pieces = 0;
  float chance = 0;
};

Way likeliest_way(Heading in, PieceSet options, const Odds& odds) {
  Way best;
  float total = 0;
  for (const Heading out : ways_on(in)) {
    const PieceSet pieces = options & sending[in][out];
    const float weight = weight_of(pieces, odds);
    total += weight;
    if (best.pieces == 0 || weight > best.chance) best = {pieces, weight};
  }
  return {best.pieces, best.chance / total};
}

}  // namespace

Backtracker::Backtracker(const Layout& layout, std::uint64_t limit, Effort& effort)
    : layout_(layout), limit_(limit), effort_(effort) {
  dead_ends_.fill(dead_ends_at_first);
}

bool Backtracker::run(const Sketch& start, std::span<const Odds> odds, std::int64_t budget) {
  struct Fork {
    Sketch before;
    Guess guess;
  };
  std::vector<Fork> forks;
  forks.reserve(layout_.cells.size());
  const std::int64_t deadline = effort_.spent() + budget;
  Sketch sketch = start;
  bool alive = true;
  while (!effort_.gave_up() && (found_.count > 0 || effort_.spent() < deadline)) {
    if (!alive) {
      if (forks.empty()) return true;
      sketch = forks.back().before;
      alive = assume(sketch, forks.back().guess.cell, ~forks.back().guess.pieces);
      forks.pop_back();
    } else if (sketch.unfinished() != 0) {
      effort_.spend(std::popcount(sketch.unfinished()) / 4);
      const Guess guess = choose(sketch, odds);
      forks.push_back({sketch, guess});
      alive = assume(sketch, guess.cell, guess.pieces);
    } else {
      tally(sketch);
      if (found_.count == limit_) return true;
      alive = false;
    }
  }
  return false;
}

/// Prefers a safe guess, for a beam that is near its end and has given trouble.
Backtracker::Guess Backtracker::choose(const Sketch& sketch, std::span<const Odds> odds) const {
  Guess best;
  float least = std::numeric_limits<float>::infinity();
  for_each_bit(sketch.unfinished(), [&](int laser) {
    const Head head = sketch.head(laser);
    const Way way = likeliest_way(head.heading, sketch.options(head.cell), odds[head.cell]);
    const float chance_of_error = 1 - way.chance + least_doubt;
    const float risk = chance_of_error * static_cast<float>(sketch.gap(laser)) / dead_ends_[laser];
    if (best.pieces != 0 && risk >= least) return;
    least = risk;
    best = {head.cell, way.pieces};
  });
  return best;
}

bool Backtracker::assume(Sketch& sketch, int cell, PieceSet pieces) {
  // Unreachable: settling has barred what ran out, and a guess always leaves another way.
  if (!sketch.narrow(cell, pieces)) return false;
  if (sketch.settle(effort_)) return true;
  ++dead_ends_[sketch.last_laser()];
  return false;
}

/// Counts a finished sketch's boards.
void Backtracker::tally(const Sketch& sketch) {
  const Fillings fillings = count_fillings(layout_, sketch, limit_ - found_.count, effort_);
  if (found_.count == 0) found_.example = fillings.example;
  found_.count += fillings.count;
}

}  // namespace beamcheck::reflection::search
