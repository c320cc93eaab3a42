#include "engine/reflection/search/sketch.hpp"

#include <algorithm>

namespace beamcheck::reflection::search {
namespace {

/// How many cells past its head a beam looks for a way to go on.
constexpr int look_ahead = 2;

}  // namespace

Sketch::Sketch(const Layout& layout) : layout_(&layout) {
  for (int cell = 0; cell < layout.cell_count(); ++cell) {
    options_[cell] = layout.cells[cell].is_warp() ? set_of(Piece::warp) : any_filling;
    entering_[cell].fill(nobody);
  }
  for (int index = 0; index < layout.laser_count(); ++index) {
    const Laser& laser = layout.lasers[index];
    place(index, {static_cast<std::uint8_t>(laser.cell), laser.heading,
                  static_cast<std::int16_t>(laser.reach)});
    unfinished_ |= only_laser(index);
  }
  if (layout.stock) supply_.emplace(*layout.stock);
}

int Sketch::gap(int laser) const {
  int longest = 0;
  for_each_bit(layout_->lasers[laser].partners & unfinished_, [&](int partner) {
    if (drawn(partner) < heads_[laser].left) longest = std::max(longest, drawn(partner));
  });
  return heads_[laser].left - longest;
}

bool Sketch::narrow(int cell, PieceSet keep) {
  const PieceSet before = options_[cell];
  const PieceSet after = before & keep;
  if (after == before) return true;
  if (after == 0) return false;
  options_[cell] = static_cast<std::uint16_t>(after);
  wake(cell);
  return !supply_ || supply_->narrow(before, after);
}

bool Sketch::settle(Effort& effort) {
  for (;;) {
    effort.spend(1);
    if (const PieceSet used_up = supply_ ? supply_->take_used_up() : 0; used_up != 0) {
      if (!bar(used_up)) return false;
      continue;
    }
    awake_ &= unfinished_;
    if (awake_ == 0) return true;
    last_laser_ = std::countr_zero(awake_);
    if (!advance(last_laser_)) return false;
  }
}

bool Sketch::bar(PieceSet used_up) {
  for (int cell = 0; cell < layout_->cell_count(); ++cell) {
    if (!is_subset(options_[cell], used_up) && !narrow(cell, ~used_up)) return false;
  }
  return true;
}

/// Strikes out what the beam cannot meet in its next cell, and moves on if one way is left.
bool Sketch::advance(int laser) {
  const Head head = heads_[laser];
  if (!narrow(head.cell, viable(laser, head, look_ahead))) return false;
  awake_ &= ~only_laser(laser);
  if (ends_here(laser, head)) {
    finish(laser);
    return true;
  }
  for (const Heading out : ways_on(head.heading)) {
    if (is_subset(options_[head.cell], sending[head.heading][out])) pass(laser, out);
  }
  return true;
}

void Sketch::pass(int laser, Heading out) {
  const Head head = heads_[laser];
  if (const int partner = facing(head, out); partner != nobody) {
    finish(laser);
    finish(partner);
  } else {
    entering_[head.cell][head.heading] = nobody;
    place(laser, moved(head, out));
  }
  awake_ |= layout_->lasers[laser].partners;
}

void Sketch::place(int laser, Head head) {
  heads_[laser] = head;
  entering_[head.cell][head.heading] = static_cast<std::int8_t>(laser);
  wake(head.cell);
}

void Sketch::finish(int laser) {
  entering_[heads_[laser].cell][heads_[laser].heading] = nobody;
  unfinished_ &= ~only_laser(laser);
}

void Sketch::wake(int cell) {
  // `nobody` lands on the top bit, which is no laser's.
  for (const int laser : entering_[cell]) awake_ |= only_laser(laser & 63);
}

/// The options of the head's cell with which the beam could still give its clue.
PieceSet Sketch::viable(int laser, Head head, int depth) const {
  const PieceSet options = options_[head.cell];
  if (ends_here(laser, head)) {
    const bool ash = layout_->lasers[laser].colour == Colour::ash;
    return options & (ash ? absorbing : reversing(head.heading));
  }
  PieceSet hopeful = 0;
  for (const Heading out : ways_on(head.heading)) {
    const PieceSet pieces = options & sending[head.heading][out];
    if (pieces == 0 || !can_leave(laser, head, out, depth)) continue;
    hopeful |= pieces;
    if (depth < look_ahead) break;  // Further ahead, one viable way is enough.
  }
  return hopeful;
}

bool Sketch::can_leave(int laser, Head head, Heading out, int depth) const {
  const Cell& cell = layout_->cells[head.cell];
  const int left = head.left - cell.cost;
  if (const int other = facing(head, out); other != nobody) {
    return (layout_->lasers[laser].partners & only_laser(other)) != 0 && left == drawn(other);
  }
  if (left < 1) return false;
  // Unreachable: on its way out of the board, a beam meets the laser that comes in there.
  if (cell.next[out] == outside) return false;
  const Head next = moved(head, out);
  if (layout_->lasers[laser].colour == Colour::green && !may_meet_partner(laser, next)) {
    return false;
  }
  return depth == 0 || viable(laser, next, depth - 1) != 0;
}

bool Sketch::may_meet_partner(int laser, Head head) const {
  for (LaserSet rest = layout_->lasers[laser].partners & unfinished_; rest != 0; rest &= rest - 1) {
    const int partner = std::countr_zero(rest);
    const int steps = head.left - drawn(partner) - 1;
    if (layout_->may_link(head.cell, heads_[partner].cell, steps)) return true;
  }
  return false;
}

bool Sketch::ends_here(int laser, Head head) const {
  return head.left == 1 && layout_->lasers[laser].colour != Colour::green;
}

/// The laser whose head is coming in where this one would go out, or `nobody`.
int Sketch::facing(Head head, Heading out) const {
  return entering_[layout_->cells[head.cell].exit][opposite(out)];
}

Head Sketch::moved(Head head, Heading out) const {
  const Cell& cell = layout_->cells[head.cell];
  return {static_cast<std::uint8_t>(cell.next[out]), out,
          static_cast<std::int16_t>(head.left - cell.cost)};
}

/// The length of a beam so far.
int Sketch::drawn(int laser) const { return layout_->lasers[laser].reach - heads_[laser].left; }

}  // namespace beamcheck::reflection::search
