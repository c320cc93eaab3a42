#include "engine/reflection/search/backtracker.hpp"

#include <algorithm>
#include <limits>

namespace beamcheck::reflection::search {
namespace {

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
  dead_ends_.fill(1);
}

bool Backtracker::run(const Sketch& start, std::span<const Odds> odds, std::int64_t budget) {
  struct Fork {
    Sketch before;
    Guess guess;
  };
  std::vector<Fork> forks;
  forks.reserve(layout_.cells.size());
  const std::int64_t deadline = effort_.spent() + budget;
  std::uint64_t count = 0;
  Sketch sketch = start;
  bool alive = true;
  while (effort_.spent() < deadline && !effort_.gave_up()) {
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
      count = tally(sketch, count);
      if (count == limit_) return true;
      alive = false;
    }
  }
  return false;
}

Backtracker::Guess Backtracker::choose(const Sketch& sketch, std::span<const Odds> odds) const {
  Guess best;
  float least = std::numeric_limits<float>::infinity();
  for_each_bit(sketch.unfinished(), [&](int laser) {
    const Head head = sketch.head(laser);
    const Way way = likeliest_way(head.heading, sketch.options(head.cell), odds[head.cell]);
    const float risk = static_cast<float>(sketch.gap(laser)) / dead_ends_[laser];
    if (best.pieces != 0 && risk >= least) return;
    least = risk;
    best = {head.cell, way.pieces};
  });
  return best;
}

bool Backtracker::assume(Sketch& sketch, int cell, PieceSet pieces) {
  if (!sketch.narrow(cell, pieces)) return false;
  if (sketch.settle(effort_)) return true;
  ++dead_ends_[sketch.last_laser()];
  return false;
}

/// Adds a finished sketch's boards to this run's count.
std::uint64_t Backtracker::tally(const Sketch& sketch, std::uint64_t count) {
  const Fillings fillings = count_fillings(layout_, sketch, limit_ - count, effort_);
  if (found_.count == 0) found_.example = fillings.example;
  found_.count = std::max(found_.count, count + fillings.count);
  return count + fillings.count;
}

}  // namespace beamcheck::reflection::search
