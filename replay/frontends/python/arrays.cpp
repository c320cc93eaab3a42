// Traces boards that come as NumPy arrays, spelt as the batches' observations spell them.

#include <fmt/format.h>
#include <nanobind/ndarray.h>

#include <algorithm>
#include <stdexcept>
#include <tl/expected.hpp>

#include "beamcheck/reflection/game_batch.hpp"
#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/tiles.hpp"
#include "engine/optics/piece_rules.hpp"
#include "engine/reflection/observation.hpp"
#include "engine/require.hpp"
#include "replay/frontends/python/bindings.hpp"
#include "replay/frontends/python/interruptible.hpp"

namespace beamcheck::python {
namespace {

using Boards = nb::ndarray<const std::uint8_t, nb::ndim<3>, nb::c_contig, nb::device::cpu>;

template <class Item>
using Results = nb::ndarray<Item, nb::c_contig, nb::device::cpu>;

using Codes = std::span<const std::uint8_t>;

std::vector<std::string_view> views_of(const std::vector<std::string>& rows) {
  return {rows.begin(), rows.end()};
}

tl::unexpected<std::string> misplaced(int code, Position at) {
  return tl::unexpected(
      fmt::format("row {}, col {} cannot hold the code {}", at.row, at.col, code));
}

/// A level as it was dealt, and the player's mirrors.
struct Layout {
  std::vector<std::string> rows;
  std::vector<Ray> sources;
  std::vector<Position> targets;
  std::vector<std::pair<Position, laser::Cell>> mirrors;

  /// False if the tile cannot stand there.
  bool add(laser::Tile tile, Position at, bool is_inside) {
    using laser::Cell;
    const Cell cell = laser::cell_of(tile);
    const int heading = static_cast<int>(tile) - static_cast<int>(laser::Tile::source_up);
    if (cell == Cell::source) sources.push_back({at, static_cast<Heading>(heading)});
    if (cell == Cell::target) targets.push_back(at);
    if (!is_inside)
      return tile == laser::Tile::outside || cell == Cell::source || cell == Cell::target;
    const bool is_mirror = laser::is_players_mirror(cell);
    if (is_mirror) mirrors.emplace_back(at, cell);
    rows[at.row] += glyph(is_mirror ? Cell::empty : cell);
    return tile != laser::Tile::outside;
  }
};

tl::expected<laser::Board, std::string> laser_board(Codes codes, Size bordered) {
  const Size size{bordered.rows - 2, bordered.cols - 2};
  Layout layout{std::vector<std::string>(size.rows), {}, {}, {}};
  for (int i = 0; i < bordered.cells(); ++i) {
    const Position at{i / bordered.cols - 1, i % bordered.cols - 1};
    if (codes[i] >= laser::tile_kinds ||
        !layout.add(static_cast<laser::Tile>(codes[i]), at, size.contains(at)))
      return misplaced(codes[i], at);
  }
  if (layout.sources.size() != 1 || layout.targets.size() != 1)
    return tl::unexpected<std::string>("it must have one source and one target");
  auto board = laser::Board::parse(views_of(layout.rows), layout.sources[0], layout.targets[0]);
  for (const auto& [at, cell] : layout.mirrors) {
    if (board) board->set(at, cell);
  }
  return board;
}

tl::expected<reflection::Board, std::string> reflection_board(Codes codes, Size size) {
  std::vector<std::string> rows(size.rows);
  for (int i = 0; i < size.cells(); ++i) {
    const Piece piece = reflection::piece_in(codes[i]);
    if (codes[i] >= 2 * reflection::GameBatch::locked_cell || piece > Piece::warp)
      return misplaced(codes[i], {i / size.cols, i % size.cols});
    rows[i / size.cols] += glyph(piece);
  }
  return reflection::Board::parse(views_of(rows));
}

/// `first` is the number of the array's first board, for messages.
template <class Board>
std::vector<Board> read_boards(const Boards& array, std::size_t first,
                               tl::expected<Board, std::string> (*read)(Codes, Size)) {
  const auto [least, most] = std::minmax({array.shape(1), array.shape(2)});
  if (least < 3 || most > laser::max_side + 2) {
    throw std::invalid_argument(
        fmt::format("no board is {} by {}", array.shape(1), array.shape(2)));
  }
  const Size size{static_cast<int>(array.shape(1)), static_cast<int>(array.shape(2))};
  std::vector<Board> boards;
  for (Codes rest(array.data(), array.size()); !rest.empty(); rest = rest.subspan(size.cells())) {
    auto board = read(rest, size);
    if (!board)
      throw std::invalid_argument(
          fmt::format("board {}: {}", first + boards.size(), board.error()));
    boards.push_back(std::move(*board));
  }
  return boards;
}

void trace_levels(const Boards& array, std::size_t first, const Results<std::uint8_t>& ends,
                  const Results<std::int32_t>& lengths, const Results<bool>& lit) {
  const auto boards = read_boards(array, first, laser_board);
  require_size("ends", ends.size(), boards.size());
  require_size("lengths", lengths.size(), boards.size());
  std::vector<laser::Beam> beams(boards.size());
  laser::PackedBoards(boards).trace(beams,
                                    {reinterpret_cast<std::uint8_t*>(lit.data()), lit.size()});
  for (std::size_t i = 0; i < beams.size(); ++i) {
    ends.data()[i] = static_cast<std::uint8_t>(beams[i].end);
    lengths.data()[i] = beams[i].length;
  }
}

void trace_puzzles(const Boards& array, std::size_t first, const Results<std::uint8_t>& colours,
                   const Results<std::int32_t>& lengths) {
  const auto boards = read_boards(array, first, reflection_board);
  require_size("colours", colours.size(), boards.size() * 4 * array.shape(1));
  require_size("lengths", lengths.size(), colours.size());
  std::vector<reflection::Clues> all(boards.size());
  trace(boards, all);
  std::size_t at = 0;
  for (const reflection::Clues& clues : all) {
    reflection::for_each_edge(clues.side(), [&](reflection::Edge edge) {
      colours.data()[at] = static_cast<std::uint8_t>(clues[edge].colour());
      lengths.data()[at++] = clues[edge].length();
    });
  }
}

}  // namespace

void bind_arrays(nb::module_& module) {
  const auto exact = [] { return nb::arg().noconvert(); };
  const nb::call_guard<WithoutGil> without_gil;
  module.def("trace_levels", trace_levels, exact(), exact(), exact(), exact(), exact(),
             without_gil);
  module.def("trace_puzzles", trace_puzzles, exact(), exact(), exact(), exact(), without_gil);
}

}  // namespace beamcheck::python
