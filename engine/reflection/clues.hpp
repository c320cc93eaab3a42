#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/reflection/board.hpp"

namespace beamcheck::reflection {

/// In the order in which edges are listed.
enum class Side : std::uint8_t { top, bottom, left, right };

inline constexpr std::array all_sides{Side::top, Side::bottom, Side::left, Side::right};

std::string_view name(Side side);

/// Where a laser is fired from. It need not be one that a given board has.
struct Edge {
  Side side = Side::top;
  int index = 0;  ///< From 0, left to right or top to bottom; -1 for a name that no board has.

  [[nodiscard]] constexpr bool fits(int board_side) const {
    return index >= 0 && index < board_side;
  }

  friend constexpr auto operator<=>(Edge, Edge) = default;
};

/// `TA`, `BC`, `L1`, `R12`; `?` for an edge that no board has.
std::string name(Edge edge);
Edge edge_named(std::string_view name);

/// Calls `visit` with every edge of a board, in listed order.
template <class Visit>
constexpr void for_each_edge(int board_side, Visit visit) {
  for (const Side side : all_sides) {
    for (int index = 0; index < board_side; ++index) visit(Edge{side, index});
  }
}

/// Every edge of a board, in listed order.
std::vector<Edge> edges_of(int side);

/// The laser that an edge fires, from just outside the board.
constexpr Ray laser_from(Edge edge, int side) {
  switch (edge.side) {
    case Side::top: return {{-1, edge.index}, Heading::down};
    case Side::bottom: return {{side, edge.index}, Heading::up};
    case Side::left: return {{edge.index, -1}, Heading::right};
    case Side::right: break;
  }
  return {{edge.index, side}, Heading::left};
}

enum class Colour : std::uint8_t { green, yellow, ash };

/// What becomes of a laser, in two bytes.
class Clue {
 public:
  static constexpr int max_length = (1 << 14) - 1;

  constexpr Clue() = default;
  constexpr Clue(Colour colour, int length)
      : bits_(static_cast<std::uint16_t>(length << 2 | static_cast<int>(colour))) {}

  /// Reads a clue such as `G5`, in either letter case.
  static std::optional<Clue> parse(std::string_view text);

  [[nodiscard]] constexpr Colour colour() const { return static_cast<Colour>(bits_ & 3); }
  [[nodiscard]] constexpr int length() const { return bits_ >> 2; }

  friend constexpr bool operator==(Clue, Clue) = default;

 private:
  std::uint16_t bits_ = 0;
};

std::string name(Clue clue);

/// A clue for every edge of a board.
class Clues {
 public:
  explicit constexpr Clues(int side = min_side) : side_(side) {}

  [[nodiscard]] constexpr int side() const { return side_; }
  constexpr Clue operator[](Edge edge) const { return clues_[index_of(edge)]; }
  constexpr Clue& operator[](Edge edge) { return clues_[index_of(edge)]; }

  /// In listed order with no gaps, and then zero to the end.
  std::span<Clue, 4 * max_side> listed() { return clues_; }

  friend constexpr bool operator==(const Clues&, const Clues&) = default;

 private:
  [[nodiscard]] constexpr int index_of(Edge edge) const {
    return static_cast<int>(edge.side) * side_ + edge.index;
  }

  std::array<Clue, 4 * max_side> clues_{};
  int side_;
};

/// Fires every edge's laser.
Clues trace(const Board& board);

}  // namespace beamcheck::reflection
