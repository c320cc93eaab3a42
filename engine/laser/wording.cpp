#include "engine/laser/wording.hpp"

#include <fmt/core.h>

#include <limits>

namespace beamcheck::laser {
namespace {

std::string coordinate(std::string_view axis, int value) {
  if (value == std::numeric_limits<int>::min()) return fmt::format("a huge negative {}", axis);
  if (value == std::numeric_limits<int>::max()) return fmt::format("a huge {}", axis);
  return fmt::format("{} {}", axis, value);
}

std::string extent(std::string_view axis, int count) {
  return count == 1 ? coordinate(axis, 0) : fmt::format("{}s 0 to {}", axis, count - 1);
}

}  // namespace

std::string describe(Position at) {
  return fmt::format("{}, {}", coordinate("row", at.row), coordinate("col", at.col));
}

std::string describe(Size size) {
  return fmt::format("{} and {}", extent("row", size.rows), extent("col", size.cols));
}

std::string_view describe(Cell cell) {
  switch (cell) {
    case Cell::empty: return "nothing";
    case Cell::wall: return "a wall";
    case Cell::fixed_slash: return "a fixed / mirror";
    case Cell::fixed_backslash: return "a fixed \\ mirror";
    case Cell::slash: return "your / mirror";
    case Cell::backslash: return "your \\ mirror";
    case Cell::target: return "the target";
    case Cell::source: return "the source";
  }
  return {};
}

}  // namespace beamcheck::laser
