#pragma once

// What tests and fuzzers hold the solver to.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <tuple>
#include <vector>

#include "beamcheck/reflection/puzzle.hpp"
#include "engine/reflection/reference_tracer.hpp"

namespace beamcheck::reflection {

inline std::vector<Position> open_cells(const Board& board) {
  std::vector<Position> cells;
  for_each_position(board.size(), [&](Position at) {
    if (board[at] != Piece::warp) cells.push_back(at);
  });
  return cells;
}

inline Puzzle with_icons(const Board& answer) {
  Puzzle puzzle = Puzzle::of(answer);
  puzzle.icons = IconList::on(answer);
  return puzzle;
}

inline bool gives_clues(const Board& board, const Clues& clues, std::span<const Edge> edges) {
  return std::all_of(edges.begin(), edges.end(),
                     [&](Edge edge) { return reference_clue(board, edge) == clues[edge]; });
}

/// Traces every arrangement of the listed icons.
inline std::uint64_t count_arrangements(const Puzzle& puzzle) {
  const std::vector<Position> cells = open_cells(puzzle.blank);
  const std::vector<Edge> edges = edges_of(puzzle.blank.side());
  std::vector<Piece> pieces(cells.size() - puzzle.icons->total(), Piece::empty);
  for (int digit = 0; digit < icon_kinds; ++digit) {
    pieces.insert(pieces.end(), puzzle.icons->by_digit[digit], icon_for_digit(digit));
  }
  std::uint64_t count = 0;
  Board board = puzzle.blank;
  do {
    for (std::size_t i = 0; i < cells.size(); ++i) board.set(cells[i], pieces[i]);
    count += gives_clues(board, puzzle.clues, edges) ? 1 : 0;
  } while (std::next_permutation(pieces.begin(), pieces.end()));
  return count;
}

/// Tries all eleven fillings in one cell after another, and knows nothing of optics but the tracer.
class TrialAndError {
 public:
  TrialAndError(const Puzzle& puzzle, std::uint64_t limit)
      : puzzle_(puzzle), board_(puzzle.blank), limit_(limit) {
    extend(open_cells(board_));
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  void extend(std::vector<Position> blanks) {
    std::optional<Position> next;
    int least_left = Clue::max_length;
    for (const Edge edge : edges_) {
      std::optional<Position> blank;
      int left = puzzle_.clues[edge].length();
      const Clue clue = reference_clue(board_, edge, [&](Position at) {
        if (!blank && std::find(blanks.begin(), blanks.end(), at) != blanks.end()) blank = at;
        if (!blank) --left;
      });
      if (blank ? left < 1 : clue != puzzle_.clues[edge]) return;
      if (blank && left < least_left) std::tie(next, least_left) = std::pair(blank, left);
    }
    if (blanks.empty()) {
      if (!puzzle_.icons || IconList::on(board_) == *puzzle_.icons) ++count_;
      return;
    }
    const Position at = next.value_or(blanks.back());
    std::erase(blanks, at);
    for (int kind = 0; kind <= icon_kinds && count_ < limit_; ++kind) {
      board_.set(at, static_cast<Piece>(kind));
      if (within_list()) extend(blanks);
    }
    board_.set(at, Piece::empty);
  }

  [[nodiscard]] bool within_list() const {
    if (!puzzle_.icons) return true;
    const auto used = IconList::on(board_).by_digit;
    return std::equal(used.begin(), used.end(), puzzle_.icons->by_digit.begin(), std::less_equal{});
  }

  const Puzzle& puzzle_;
  Board board_;
  std::vector<Edge> edges_ = edges_of(board_.side());
  std::uint64_t limit_;
  std::uint64_t count_ = 0;
};

inline std::uint64_t by_trial(const Puzzle& puzzle, std::uint64_t limit) {
  return TrialAndError(puzzle, limit).count();
}

}  // namespace beamcheck::reflection
