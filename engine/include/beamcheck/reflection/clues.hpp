#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "beamcheck/reflection/board.hpp"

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

/// The reverse. Any other text gives an edge that `fits` no board, which `Game::apply` refuses.
Edge edge_named(std::string_view name);

/// Every edge of a board, in listed order.
std::vector<Edge> edges_of(int side);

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
  /// For a `side` that a board can have. The edges that index it must fit that side.
  explicit constexpr Clues(int side = min_side) : side_(side) {}

  [[nodiscard]] constexpr int side() const { return side_; }
  constexpr Clue operator[](Edge edge) const { return clues_[index_of(edge)]; }
  constexpr Clue& operator[](Edge edge) { return clues_[index_of(edge)]; }

  friend constexpr bool operator==(const Clues&, const Clues&) = default;

 private:
  friend struct detail::Storage;

  [[nodiscard]] constexpr int index_of(Edge edge) const {
    return static_cast<int>(edge.side) * side_ + edge.index;
  }

  std::array<Clue, 4 * max_side> clues_{};
  int side_;
};

/// Fires every edge's laser.
Clues trace(const Board& board);

/// The same for every board, into as many `clues`. Neighbours of one size are traced together,
/// which is many times faster than one at a time.
void trace(std::span<const Board> boards, std::span<Clues> clues);

}  // namespace beamcheck::reflection
