#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string_view>

namespace beamcheck {

/// The way a beam travels, clockwise from the top.
enum class Heading : std::uint8_t { up, right, down, left };

inline constexpr std::array all_headings{Heading::up, Heading::right, Heading::down, Heading::left};

constexpr Heading opposite(Heading heading) {
  return static_cast<Heading>(static_cast<int>(heading) ^ 2);
}

constexpr bool is_vertical(Heading heading) {
  return heading == Heading::up || heading == Heading::down;
}

constexpr std::string_view name(Heading heading) {
  constexpr std::array<std::string_view, 4> names{"up", "right", "down", "left"};
  return names[static_cast<int>(heading)];
}

/// Counts from 0 at the top left. Ordered row-major.
struct Position {
  int row = 0;
  int col = 0;

  friend constexpr auto operator<=>(Position, Position) = default;
};

constexpr Position neighbour(Position position, Heading heading) {
  constexpr std::array<Position, 4> offsets{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
  const Position offset = offsets[static_cast<int>(heading)];
  return {position.row + offset.row, position.col + offset.col};
}

/// A beam as it leaves a position.
struct Ray {
  Position from;
  Heading heading = Heading::up;

  friend constexpr bool operator==(Ray, Ray) = default;
};

struct Size {
  int rows = 0;
  int cols = 0;

  [[nodiscard]] constexpr int cells() const { return rows * cols; }
  [[nodiscard]] constexpr bool contains(Position position) const {
    return position.row >= 0 && position.row < rows && position.col >= 0 && position.col < cols;
  }

  friend constexpr bool operator==(Size, Size) = default;
};

}  // namespace beamcheck
