#include "beamcheck/laser/game_batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

#include "engine/laser/edits.hpp"
#include "engine/laser/frame.hpp"
#include "engine/require.hpp"

namespace beamcheck::laser {
namespace {

using beamcheck::detail::StepEvent;

constexpr auto edit_kinds = edits_at({});
constexpr std::size_t tile_kinds = static_cast<std::size_t>(Tile::outside) + 1;

/// By tile. Outside the grid there is nothing, as on an empty cell.
constexpr std::array<Cell, tile_kinds> cells_by_tile{
    Cell::empty,           Cell::empty,  Cell::slash,  Cell::backslash, Cell::fixed_slash,
    Cell::fixed_backslash, Cell::wall,   Cell::target, Cell::source,    Cell::source,
    Cell::source,          Cell::source, Cell::empty};

constexpr Tile tile_of(Cell cell) {
  return static_cast<Tile>(std::find(cells_by_tile.begin(), cells_by_tile.end(), cell) -
                           cells_by_tile.begin());
}

/// What an edit makes of a tile.
struct alignas(4) Change {
  StepEvent event;
  Tile tile;
  Cell cell;
};

/// The rules of `Game`, by tile and by kind of edit.
constexpr auto changes = [] {
  std::array<std::array<Change, edit_kinds.size()>, tile_kinds> table{};
  for (std::size_t number = 0; number < tile_kinds; ++number) {
    const auto tile = static_cast<Tile>(number);
    const Cell cell = cells_by_tile[number];
    for (std::size_t kind = 0; kind < edit_kinds.size(); ++kind) {
      const auto refusal = tile == Tile::outside ? Refusal::out_of_bounds
                                                 : refusal_of_edit(edit_kinds[kind].type, cell);
      const Cell after = edited(cell, edit_kinds[kind]);
      table[number][kind] = refusal ? Change{static_cast<StepEvent>(*refusal), tile, cell}
                                    : Change{StepEvent::accepted, tile_of(after), after};
    }
  }
  return table;
}();

/// By tile, its part of an action mask.
constexpr auto masks_by_tile = [] {
  std::array<std::array<std::uint8_t, edit_kinds.size()>, tile_kinds> masks{};
  for (std::size_t tile = 0; tile < tile_kinds; ++tile) {
    for (std::size_t kind = 0; kind < edit_kinds.size(); ++kind) {
      masks[tile][kind] = changes[tile][kind].event == StepEvent::accepted;
    }
  }
  return masks;
}();

constexpr Size with_border(Size frame) { return {frame.rows + 2, frame.cols + 2}; }

constexpr int tile_index(Position at, Size frame) {
  return (at.row + 1) * with_border(frame).cols + at.col + 1;
}

Spaces spaces_for(Size frame) {
  const ObservationPart board{"board", 0, with_border(frame), tile_kinds - 1};
  return {frame.cells() * static_cast<int>(edit_kinds.size()), board.size.cells(), {board}};
}

void append_tiles(const Board& board, Size frame, std::vector<Tile>& all) {
  all.resize(all.size() + with_border(frame).cells(), Tile::outside);
  const auto tiles = std::span(all).last(with_border(frame).cells());
  for_each_position(board.size(),
                    [&](Position at) { tiles[tile_index(at, frame)] = tile_of(board[at]); });
  const auto [source, heading] = board.source();
  tiles[tile_index(source, frame)] =
      static_cast<Tile>(static_cast<int>(Tile::source_up) + static_cast<int>(heading));
  tiles[tile_index(board.target(), frame)] = Tile::target;
}

}  // namespace

GameBatch::GameBatch(std::span<const Board> pool, const BatchOptions& options)
    : pool_(pool.begin(), pool.end()),
      episodes_(options, pool.size(), spaces_for(frame_of(pool))),
      packed_(options.games, frame_of(pool)),
      tiles_(tiles_from(options.games)),
      edits_(options.games),
      beams_(options.games) {
  for (const Board& board : pool_) {
    if (board.trace().end == BeamEnd::target) {
      throw std::invalid_argument(
          fmt::format("board {} of the pool is solved already", &board - pool_.data()));
    }
    append_tiles(board, frame(), pool_tiles_);
  }
  for_each_position(frame(), [&](Position at) {
    places_.push_back({static_cast<std::uint8_t>(at.row), static_cast<std::uint8_t>(at.col),
                       static_cast<std::uint16_t>(tile_index(at, frame()))});
  });
  reset(options.seed);
}

Action GameBatch::action(std::int32_t number) const {
  require_index("action", number, spaces().actions);
  const Place place = places_[number / edit_kinds.size()];
  return edits_at({place.row, place.col})[number % edit_kinds.size()];
}

void GameBatch::step(std::span<const std::int32_t> actions, const StepBuffers& buffers) {
  episodes_.check(actions);
  episodes_.check(buffers);
  // It costs less to edit a game that has ended, and deal over it, than to ask which have.
  edit(actions);
  for (const std::size_t game : episodes_.list_ended()) load(game, episodes_.draw(game));
  trace(buffers.observations);
  const std::span events = episodes_.events();
  const Beam* const beams = beams_.data();
  for (std::size_t game = 0; game < events.size(); ++game) {
    events[game] = beams[game].end == BeamEnd::target ? StepEvent::solved : events[game];
  }
  episodes_.count_step();
  report(buffers);
}

void GameBatch::observe(const StepBuffers& buffers) {
  episodes_.check(buffers);
  trace(buffers.observations);
  report(buffers);
}

void GameBatch::reset(std::optional<std::uint64_t> seed) {
  if (seed) episodes_.reseed(*seed);
  for (std::size_t game = 0; game < size(); ++game) load(game, episodes_.draw(game));
}

void GameBatch::deal(std::size_t game, std::size_t pick) {
  episodes_.check_game(game);
  episodes_.check_pick(pick);
  load(game, pick);
}

void GameBatch::copy(std::size_t from, std::size_t to) {
  episodes_.check_game(from);
  episodes_.check_game(to);
  if (from == to) return;
  load(to, episodes_.pick(from));
  for (const Place place : places_) {
    const Tile tile = tiles_[tiles_from(from) + place.tile];
    if (std::exchange(tiles_[tiles_from(to) + place.tile], tile) == tile) continue;
    packed_.set(to, {place.row, place.col}, cells_by_tile[static_cast<int>(tile)]);
  }
  episodes_.copy(from, to);
}

std::size_t GameBatch::pick(std::size_t game) const {
  episodes_.check_game(game);
  return episodes_.pick(game);
}

Board GameBatch::board(std::size_t game) const {
  Board board = pool_[pick(game)];
  for_each_position(board.size(), [&](Position at) {
    const Tile tile = tiles_[tiles_from(game) + tile_index(at, frame())];
    if (is_editable(board[at])) board.set(at, cells_by_tile[static_cast<int>(tile)]);
  });
  return board;
}

std::size_t GameBatch::tiles_from(std::size_t game) const {
  return game * spaces().observation_bytes;
}

void GameBatch::load(std::size_t game, std::size_t pick) {
  episodes_.begin(game, pick);
  packed_.assign(game, pool_[pick]);
  std::copy_n(&pool_tiles_[tiles_from(pick)], spaces().observation_bytes,
              &tiles_[tiles_from(game)]);
}

void GameBatch::edit(std::span<const std::int32_t> actions) {
  const std::size_t stride = spaces().observation_bytes;
  const Place* const places = places_.data();
  StepEvent* const events = episodes_.events().data();
  PackedBoards::Edit* accepted = edits_.data();
  Tile* tiles = tiles_.data();
  for (std::uint32_t game = 0; game < actions.size(); ++game, tiles += stride) {
    const auto action = static_cast<std::size_t>(actions[game]);
    const Place place = places[action / edit_kinds.size()];
    const Change change = changes[static_cast<int>(tiles[place.tile])][action % edit_kinds.size()];
    tiles[place.tile] = change.tile;
    events[game] = change.event;
    *accepted = {game, place.row, place.col, change.cell};
    accepted += change.event == StepEvent::accepted;
  }
  packed_.set({edits_.data(), accepted});
}

void GameBatch::trace(std::span<std::uint8_t> observations) {
  if (observations.empty()) return packed_.trace(beams_);
  static_assert(static_cast<int>(Tile::empty) == 0 && static_cast<int>(Tile::lit) == 1);
  std::memcpy(observations.data(), tiles_.data(), tiles_.size());
  packed_.trace_onto(
      beams_, {&observations[tile_index({}, frame())], with_border(frame()).cols, tiles_from(1)});
}

void GameBatch::report(const StepBuffers& buffers) const {
  std::uint8_t* mask = buffers.masks.data();
  const std::span places(places_);
  for (std::size_t game = 0; !buffers.masks.empty() && game < size(); ++game) {
    const Tile* const tiles = &tiles_[tiles_from(game)];
    for (const Place place : places) {
      std::memcpy(mask, &masks_by_tile[static_cast<int>(tiles[place.tile])], edit_kinds.size());
      mask += edit_kinds.size();
    }
  }
  episodes_.report(buffers);
}

}  // namespace beamcheck::laser
