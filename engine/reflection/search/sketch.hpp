// A board in the making: the pieces that each cell could still hold, and each laser's beam, drawn
// as far as its course is certain.
//
// Pieces are reversible, so a beam that turns back retraces its path, and no two beams cross the
// same side of a cell unless they are the two ends of one green path. Hence no beam is followed out
// of the board. An ash beam ends in a black hole, a yellow one where it turns back, and a green one
// where it meets the head of another with the same clue.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/reflection/search/effort.hpp"
#include "engine/reflection/search/layout.hpp"
#include "engine/reflection/search/supply.hpp"

namespace beamcheck::reflection::search {

/// The front of a beam, about to enter a cell.
struct Head {
  std::uint8_t cell = 0;
  Heading heading = Heading::up;
  std::int16_t left = 0;  ///< Of its laser's reach, this cell included.
};

class Sketch {
 public:
  /// A blank board, not yet settled.
  explicit Sketch(const Layout& layout);

  [[nodiscard]] PieceSet options(int cell) const { return options_[cell]; }
  [[nodiscard]] Head head(int laser) const { return heads_[laser]; }
  [[nodiscard]] LaserSet unfinished() const { return unfinished_; }

  /// The fewest cells that an unfinished beam has yet to enter.
  [[nodiscard]] int gap(int laser) const;

  /// Keeps only some of a cell's options. If that cannot be, the sketch is of no further use.
  [[nodiscard]] bool narrow(int cell, PieceSet keep);

  /// Propagates the constraints. False at a contradiction, after which the sketch is unusable.
  [[nodiscard]] bool settle(Effort& effort);

  /// The laser that `settle` looked at last, and so the one to blame if it failed.
  [[nodiscard]] int last_laser() const { return last_laser_; }

 private:
  static constexpr std::int8_t nobody = -1;

  bool bar(PieceSet used_up);
  bool advance(int laser);
  void pass(int laser, Heading out);
  void place(int laser, Head head);
  void finish(int laser);
  void wake(int cell);

  [[nodiscard]] PieceSet viable(int laser, Head head, int depth) const;
  [[nodiscard]] bool can_leave(int laser, Head head, Heading out, int depth) const;
  [[nodiscard]] bool may_meet_partner(int laser, Head head) const;
  [[nodiscard]] bool ends_here(int laser, Head head) const;
  [[nodiscard]] int facing(Head head, Heading out) const;
  [[nodiscard]] Head moved(Head head, Heading out) const;
  [[nodiscard]] int drawn(int laser) const;

  const Layout* layout_;
  std::array<std::uint16_t, max_cells> options_{};
  std::array<Head, max_lasers> heads_{};
  std::array<PerHeading<std::int8_t>, max_cells> entering_{};  // The laser whose head is here.
  std::optional<Supply> supply_;
  LaserSet unfinished_ = 0;
  LaserSet awake_ = 0;
  int last_laser_ = 0;
};

}  // namespace beamcheck::reflection::search
