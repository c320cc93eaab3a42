#include <fmt/format.h>

#include <utility>

#include "beamcheck/laser/board.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/optics/border.hpp"
#include "engine/wording.hpp"

namespace beamcheck::laser {
namespace {

using Rows = std::span<const std::string_view>;
using MaybeError = std::optional<std::string>;

/// Where a grid has its `S` and its `T`.
struct Marks {
  std::optional<Position> source;
  std::optional<Position> target;
};

std::string bad_glyph(Position at, char glyph) {
  const std::string_view advice = is_players_mirror(static_cast<Cell>(glyph))
                                      ? "that is a player's mirror; a level's fixed mirrors are "
                                        "{ for / and } for \\"
                                      : "a level's grid holds only . # { } T S";
  return fmt::format("the grid has {} at {}: {}", describe_byte(glyph), describe(at), advice);
}

/// A character outside ASCII takes several bytes, so it must be named before widths are compared.
std::string bad_width(int row, std::string_view text, std::string complaint) {
  const std::size_t col = text.substr(0, max_side).find_first_not_of(".#{}TS*");
  if (col == std::string_view::npos) return complaint;
  return bad_glyph({row, static_cast<int>(col)}, text[col]);
}

MaybeError check_shape(Rows rows) {
  if (rows.empty() || rows.size() > max_side) {
    return fmt::format("the grid has {} rows; it must have 1 to {}", rows.size(), max_side);
  }
  const std::size_t cols = rows.front().size();
  if (cols == 0 || cols > max_side) {
    return bad_width(
        0, rows.front(),
        fmt::format("row 0 of the grid has {} cells; it must have 1 to {}", cols, max_side));
  }
  for (int row = 1; row < std::ssize(rows); ++row) {
    if (rows[row].size() == cols) continue;
    const std::string ragged = fmt::format(
        "the grid is ragged: row {} is {} wide, but row 0 is {} wide", row, rows[row].size(), cols);
    return bad_width(0, rows.front(), bad_width(row, rows[row], ragged));
  }
  return std::nullopt;
}

/// Copies walls and fixed mirrors into `cells`, which starts empty.
MaybeError read_cells(Rows rows, Grid<Cell>& cells, Marks& marks) {
  const Size size = cells.size();
  for (int row = 0; row < size.rows; ++row) {
    for (int col = 0; col < size.cols; ++col) {
      const Position at{row, col};
      const auto cell = static_cast<Cell>(rows[row][col]);
      if (cell == Cell::empty || glyph(cell) == beam_glyph) continue;
      if (cell == Cell::wall || is_fixed_mirror(cell)) {
        cells[at] = cell;
        continue;
      }
      if (cell != Cell::source && cell != Cell::target) return bad_glyph(at, glyph(cell));
      std::optional<Position>& mark = cell == Cell::source ? marks.source : marks.target;
      if (mark) {
        return fmt::format("the grid has a second {} at {}; the first is at {}", glyph(cell),
                           describe(at), describe(*mark));
      }
      mark = at;
    }
  }
  return std::nullopt;
}

/// The rules that the source and the target share; `which` is one of those two.
MaybeError check_spot(const Grid<Cell>& cells, Cell which, Position at,
                      std::optional<Position> mark) {
  const Size size = cells.size();
  const auto fault = [&](std::string_view cause) {
    return fmt::format("{} is at {}, {}", describe(which), describe(at), cause);
  };
  if (mark && *mark != at) {
    return fault(fmt::format("but the grid has its {} at {}", glyph(which), describe(*mark)));
  }
  if (size.contains(at)) {
    if (cells[at] == Cell::empty) return std::nullopt;
    return fault(fmt::format("on {}; it needs an empty cell", describe(cells[at])));
  }
  if (inward(size, at)) return std::nullopt;
  const bool corner =
      (at.row == -1 || at.row == size.rows) && (at.col == -1 || at.col == size.cols);
  return fault(fmt::format("{}; it must be in the grid ({}) or just outside one edge",
                           corner ? "off a corner" : "too far out", describe(size)));
}

MaybeError check_ends(const Grid<Cell>& cells, Ray source, Position target, const Marks& marks) {
  if (MaybeError fault = check_spot(cells, Cell::source, source.from, marks.source)) return fault;
  if (MaybeError fault = check_spot(cells, Cell::target, target, marks.target)) return fault;
  if (source.from == target) {
    return fmt::format("the source and the target are on the same spot, {}", describe(target));
  }
  const Heading needed = inward(cells.size(), source.from).value_or(source.heading);
  if (source.heading != needed) {
    return fmt::format(
        "the source at {} points {}, away from the grid; from there it must point {}",
        describe(source.from), name(source.heading), name(needed));
  }
  return std::nullopt;
}

}  // namespace

tl::expected<Board, std::string> Board::parse(Rows rows, Ray source,
                                              std::optional<Position> target) {
  if (MaybeError fault = check_shape(rows)) return tl::unexpected(*fault);

  const Size size{static_cast<int>(rows.size()), static_cast<int>(rows.front().size())};
  Grid<Cell> cells(size, Cell::empty);
  Marks marks;
  if (MaybeError fault = read_cells(rows, cells, marks)) return tl::unexpected(*fault);

  if (!target) target = marks.target;
  if (!target) {
    return tl::unexpected<std::string>("there is no target: give one, or put a T in the grid");
  }
  if (MaybeError fault = check_ends(cells, source, *target, marks)) return tl::unexpected(*fault);
  return Board(std::move(cells), source, *target);
}

}  // namespace beamcheck::laser
