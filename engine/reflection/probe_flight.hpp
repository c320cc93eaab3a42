#pragma once

// A probe in a batch of games. Its laser takes a cell at a time with no branch, so that many can
// take turns, and the processor never has to guess where one ends.

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/optics/piece_rules.hpp"
#include "engine/reflection/observation.hpp"

namespace beamcheck::reflection {

class ProbeFlight {
 public:
  ProbeFlight() = default;

  /// The cells of the observation must have been written. `blank` gives the size and the warps.
  ProbeFlight(const Board& blank, Edge edge, std::uint8_t* observation)
      : observation_(observation), edge_(edge), side_(blank.side()) {
    const Ray laser = laser_from(edge, side_);
    at_ = neighbour(laser.from, laser.heading);
    heading_ = static_cast<int>(laser.heading);
    const auto [first, second] = blank.warps().value_or(Warps::value_type{});
    warp_sum_ = {first.row + second.row, first.col + second.col};
  }

  /// Lights the next cell, and says whether there is one after it.
  bool advance(const ObservationLayout& layout) {
    const Piece piece = layout.piece_at(at_, observation_);
    const int jumps = piece == Piece::warp ? 1 : 0;
    const Position from{at_.row + jumps * (warp_sum_.row - 2 * at_.row),
                        at_.col + jumps * (warp_sum_.col - 2 * at_.col)};
    const Turn turn = turns[static_cast<int>(piece)][heading_];
    layout.write_lit(at_, observation_);
    layout.write_lit(from, observation_);
    at_ = {from.row + turn.down, from.col + turn.right};
    heading_ = turn.heading;
    length_ += 1 + jumps;
    return std::max<unsigned>(at_.row, at_.col) < static_cast<unsigned>(side_);
  }

  /// Once the laser has ended.
  void write_clue(const ObservationLayout& layout) const {
    const Colour outside = at_ == laser_from(edge_, side_).from ? Colour::yellow : Colour::green;
    layout.write_probe(edge_, {heading_ == absorbed ? Colour::ash : outside, length_},
                       observation_);
  }

 private:
  /// A heading of its own, which leads far off the board.
  static constexpr std::uint8_t absorbed = 4;

  struct alignas(4) Turn {
    std::uint8_t heading;
    std::int8_t down;
    std::int8_t right;
  };

  /// By piece, and by the heading into it.
  static constexpr auto turns = [] {
    std::array<std::array<Turn, 4>, piece_rules.size()> table{};
    for (const PieceRule& rule : piece_rules) {
      for (int entering = 0; entering < 4; ++entering) {
        const auto leaving = rule.leaves[entering];
        const Position step = leaving ? neighbour({}, *leaving) : Position{max_side, max_side};
        table[static_cast<int>(rule.piece)][entering] = {
            leaving ? static_cast<std::uint8_t>(*leaving) : absorbed,
            static_cast<std::int8_t>(step.row), static_cast<std::int8_t>(step.col)};
      }
    }
    return table;
  }();

  std::uint8_t* observation_ = nullptr;
  Edge edge_;
  int side_ = 0;
  Position warp_sum_;
  Position at_;  ///< The cell that it is about to enter.
  int heading_ = 0;
  int length_ = 0;
};

}  // namespace beamcheck::reflection
