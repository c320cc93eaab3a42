#pragma once

// Where each part of a batch's observation lies, and how it is spelt.

#include <algorithm>
#include <cstdint>

#include "beamcheck/reflection/game_batch.hpp"
#include "engine/reflection/moves.hpp"

namespace beamcheck::reflection {

constexpr Piece piece_in(std::uint8_t cell) {
  return static_cast<Piece>(cell % GameBatch::locked_cell);
}

class ObservationLayout {
 public:
  explicit ObservationLayout(int side) : side_(side) {}

  [[nodiscard]] Spaces spaces() const {
    constexpr int most_cell = GameBatch::locked_cell + static_cast<int>(Piece::warp) - 1;
    Spaces spaces{0,
                  end_,
                  {{"cells", 0, {side_, side_}, most_cell},
                   {"beam", beam_, {side_, side_}, 1},
                   {"probe", probe_, {1, 1 + clue_bytes}, UINT8_MAX},
                   {"wrong", wrong_, {1, edges_}, 1},
                   {"clues", clues_, {edges_, clue_bytes}, UINT8_MAX},
                   {"icons", icons_, {1, icon_kinds}, UINT8_MAX}}};
    for_each_action(side_, [&](const Action& /*action*/) { ++spaces.actions; });
    return spaces;
  }

  /// In listed order, on the frame.
  [[nodiscard]] int number_of(Edge edge) const {
    return static_cast<int>(edge.side) * side_ + edge.index;
  }

  [[nodiscard]] Piece piece_at(Position at, const std::uint8_t* observation) const {
    return piece_in(observation[index_of(at)]);
  }

  // These write into an observation whose other bytes are zeros.

  void write_puzzle(const Puzzle& puzzle, std::uint8_t* observation) const {
    const Board& board = puzzle.blank;
    for_each_position({side_, side_}, [&](Position at) {
      observation[index_of(at)] =
          board.size().contains(at) ? static_cast<std::uint8_t>(board[at]) : GameBatch::no_cell;
    });
    for_each_edge(board.side(), [&](Edge edge) {
      write_clue(puzzle.clues[edge], &observation[clues_ + clue_bytes * number_of(edge)]);
    });
    for (int digit = 0; puzzle.icons && digit < icon_kinds; ++digit) {
      const int count = std::clamp<int>(puzzle.icons->by_digit[digit], 0, UINT8_MAX);
      observation[icons_ + digit] = static_cast<std::uint8_t>(count);
    }
  }

  void write_lit(Position at, std::uint8_t* observation) const {
    observation[beam_ + index_of(at)] = 1;
  }

  void write_probe(Edge edge, Clue clue, std::uint8_t* observation) const {
    observation[probe_] = static_cast<std::uint8_t>(number_of(edge) + 1);
    write_clue(clue, &observation[probe_ + 1]);
  }

  void write_wrong_edges(std::uint64_t wrong, std::uint8_t* observation) const {
    for (int edge = 0; edge < edges_; ++edge) observation[wrong_ + edge] = wrong >> edge & 1;
  }

 private:
  static constexpr int clue_bytes = 3;

  [[nodiscard]] int index_of(Position at) const { return at.row * side_ + at.col; }

  static void write_clue(Clue clue, std::uint8_t* bytes) {
    bytes[0] = static_cast<std::uint8_t>(static_cast<int>(clue.colour()) + 1);
    bytes[1] = static_cast<std::uint8_t>(clue.length());
    bytes[2] = static_cast<std::uint8_t>(clue.length() >> 8);
  }

  int side_;
  int edges_ = 4 * side_;
  int beam_ = side_ * side_;
  int probe_ = beam_ + side_ * side_;
  int wrong_ = probe_ + 1 + clue_bytes;
  int clues_ = wrong_ + edges_;
  int icons_ = clues_ + clue_bytes * edges_;
  int end_ = icons_ + icon_kinds;
};

}  // namespace beamcheck::reflection
