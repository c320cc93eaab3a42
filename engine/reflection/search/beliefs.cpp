#include "engine/reflection/search/beliefs.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "engine/optics/piece_rules.hpp"

namespace beamcheck::reflection::search {
namespace {

/// How much of a message replaces the last. Any more, and beliefs swing to and fro.
constexpr float fresh_share = 0.85F;

/// The weight of each kind of beam relative to no beam, before any message has been sent.
constexpr float first_guess = 1e-3F;

/// Adds up `term(label)` in lanes, as the compiler may not reorder a sum by itself.
template <class Term>
float sum_over(int labels, Term term) {
  std::array<float, Labels::lanes> sums{};
  for (int first = 0; first < labels; first += Labels::lanes) {
    for (int lane = 0; lane < Labels::lanes; ++lane) sums[lane] += term(first + lane);
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

/// The side that a piece joins to this one: itself, if the beam goes no further.
constexpr Heading far_side(Piece piece, Heading side) {
  return opposite(deflect(piece, side).value_or(opposite(side)));
}

}  // namespace

float& Beliefs::Joins::at(Piece piece, Heading side) {
  return piece == Piece::black_hole ? absorbing[side] : joined[side][far_side(piece, side)];
}

Beliefs::Beliefs(const Layout& layout, const Sketch& sketch)
    : layout_(layout),
      sketch_(sketch),
      labels_(layout),
      received_(layout.cells.size()),
      prior_(prior_odds(layout)),
      odds_(layout.cells.size(), prior_),
      message_(labels_.size(), first_guess),
      spare_(labels_.size()) {
  passed_.fill(message_);
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    if (!layout.cells[cell].is_warp()) order_.push_back(cell);
  }
  message_[Labels::dark] = 1;
  for (PerHeading<Weights>& sides : received_) sides.fill(message_);
  send_clues();
}

void Beliefs::send_clues() {
  for (int index = 0; index < layout_.laser_count(); ++index) {
    std::fill(message_.begin(), message_.end(), 0.0F);
    message_[labels_.start(index)] = 1;
    deliver(layout_.lasers[index].cell, layout_.lasers[index].heading, 1);
  }
}

void Beliefs::sweep(Effort& effort) {
  random_.shuffle(order_);
  for (const int cell : order_) {
    if (effort.gave_up()) return;
    const Joins support = update_odds(cell, read_messages(cell));
    for (const Heading side : all_headings) send_message(cell, side, support);
    effort.spend(8 + labels_.size() / 10);
  }
  if (layout_.stock) match_stock();
}

/// How well each join fits the cell's incoming messages. Leaves in `passed_` what each side sends
/// through.
Beliefs::Joins Beliefs::read_messages(int cell) {
  Joins fit;
  for (const Heading side : all_headings) {
    const Weights& received = received_[cell][side];
    fit.joined[side][side] = received[Labels::dark] + received[labels_.turning_back()];
    fit.absorbing[side] = received[Labels::dark] + received[labels_.absorbed()];
    labels_.pass(received, passed_[side]);
    if (side == all_headings.front()) continue;

    for (int label = 0; label < labels_.size(); ++label) {
      spare_[label] = received[labels_.reverse(label)];
    }
    for (const Heading other : std::span(all_headings).first(static_cast<int>(side))) {
      fit.joined[side][other] = fit.joined[other][side] = sum_over(
          labels_.size(), [&](int label) { return passed_[other][label] * spare_[label]; });
    }
  }
  return fit;
}

/// Updates the cell's odds. Returns how well the rest of the cell supports each join.
Beliefs::Joins Beliefs::update_odds(int cell, Joins fit) {
  Joins support;
  Odds odds{};
  for_each_bit(sketch_.options(cell), [&](int kind) {
    const auto piece = static_cast<Piece>(kind);
    double weight = prior_[kind];  // The product can be too small for a float.
    for (const Heading side : all_headings) {
      if (side <= far_side(piece, side)) weight *= fit.at(piece, side);
    }
    for (const Heading side : all_headings) {
      support.at(piece, side) += static_cast<float>(weight / fit.at(piece, side));
    }
    odds[kind] = static_cast<float>(weight);
  });
  normalise(odds);
  odds_[cell] = odds;
  return support;
}

/// Tells the neighbour on one side what would come out there, given what comes in at the others.
void Beliefs::send_message(int cell, Heading side, const Joins& support) {
  const Heading out = opposite(side);
  const int next = layout_.cells[cell].next[out];
  if (next == outside) return;

  const auto [a, b, c] = ways_on(out);  // The other three sides.
  const PerHeading<float> joined = support.joined[side];
  for (int label = 0; label < labels_.size(); ++label) {
    message_[label] = joined[a] * passed_[a][label] + joined[b] * passed_[b][label] +
                      joined[c] * passed_[c][label];
  }
  message_[Labels::dark] += joined[side] + support.absorbing[side];
  message_[labels_.reverse(labels_.turning_back())] += joined[side];
  message_[labels_.reverse(labels_.absorbed())] += support.absorbing[side];
  deliver(next, out, fresh_share);
}

/// Blends `message_` into what a cell has received, or the cell beyond it if it is a warp.
void Beliefs::deliver(int cell, Heading heading, float share) {
  if (layout_.cells[cell].is_warp()) {
    labels_.pass(message_, spare_);
    labels_.pass(spare_, message_);
    cell = layout_.cells[cell].next[heading];
    if (cell == outside) return;
  }
  const float total = sum_over(labels_.size(), [&](int label) { return message_[label]; });
  const float scale = share / std::max(total, 1e-30F);
  Weights& received = received_[cell][heading];
  for (int label = 0; label < labels_.size(); ++label) {
    received[label] = (1 - share) * received[label] + scale * message_[label] + least_weight;
  }
}

/// Makes each filling likelier if the board expects fewer than the icon list has, and vice versa.
void Beliefs::match_stock() {
  for (int kind = 0; kind < filling_kinds; ++kind) {
    float expected = 1;
    for (const int cell : order_) expected += odds_[cell][kind];
    prior_[kind] *= static_cast<float>((*layout_.stock)[kind] + 1) / expected;
  }
  normalise(prior_);
}

}  // namespace beamcheck::reflection::search
