#include "beamcheck/laser/game_batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "engine/action_masks.hpp"
#include "engine/laser/canvas.hpp"
#include "engine/laser/edits.hpp"
#include "engine/laser/frame.hpp"
#include "engine/laser/line_masks.hpp"
#include "engine/laser/tiles.hpp"
#include "engine/require.hpp"

namespace beamcheck::laser {
namespace {

using beamcheck::detail::StepEvent;

constexpr auto edit_kinds = edits_at({});

constexpr std::optional<Refusal> refusal_on(Tile tile, const Action& edit) {
  if (tile == Tile::outside) return Refusal::out_of_bounds;
  return refusal_of_edit(edit.type, cell_of(tile));
}

/// A cell's part of an action mask.
constexpr int mask_of(Tile tile) {
  int mask = 0;
  for (std::size_t kind = 0; kind < edit_kinds.size(); ++kind)
    mask |= !refusal_on(tile, edit_kinds[kind]) << kind;
  return mask;
}

/// What an edit makes of a tile.
struct alignas(8) Change {
  StepEvent event;
  Tile tile;
  detail::Line<std::uint8_t> in_line_masks;  // The bits that flip.
  std::uint8_t in_action_mask;
};

constexpr Change change_of(Tile tile, const Action& edit) {
  if (const auto refusal = refusal_on(tile, edit)) {
    return {static_cast<StepEvent>(*refusal), tile, {}, 0};
  }
  const Cell after = edited(cell_of(tile), edit);
  const auto old_bits = detail::bits_by_glyph[glyph(cell_of(tile))];
  const auto new_bits = detail::bits_by_glyph[glyph(after)];
  return {StepEvent::accepted,
          tile_of(after),
          {old_bits.slashes != new_bits.slashes, old_bits.backslashes != new_bits.backslashes},
          static_cast<std::uint8_t>(mask_of(tile) ^ mask_of(tile_of(after)))};
}

/// The rules of `Game`, by tile and by kind of edit.
constexpr auto changes = [] {
  std::array<std::array<Change, edit_kinds.size()>, tile_kinds> table{};
  for (std::size_t tile = 0; tile < tile_kinds; ++tile) {
    for (std::size_t kind = 0; kind < edit_kinds.size(); ++kind) {
      table[tile][kind] = change_of(static_cast<Tile>(tile), edit_kinds[kind]);
    }
  }
  return table;
}();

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
      flips_(options.games + detail::Pack<std::uint8_t>::lanes),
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
  for (std::size_t pick = 0; pick < pool_.size(); ++pick) {
    append_mask(pool_masks_, spaces().actions, [&](int number) {
      const Action edit = action(number);
      return !refusal_on(pool_tiles_[tiles_from(pick) + tile_index(edit.at, frame())], edit);
    });
  }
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
  // Games that have ended are edited too and then overwritten, which is faster than skipping them.
  edit(actions);
  for (const std::size_t game : episodes_.list_ended()) load(game, episodes_.draw(game));
  trace(buffers.observations);
  const std::span events = episodes_.events();
  const Beam* const beams = beams_.data();
  for (std::size_t game = 0; game < events.size(); ++game) {
    events[game] = beams[game].end == BeamEnd::target ? StepEvent::solved : events[game];
  }
  episodes_.count_step();
  episodes_.report(buffers);
}

void GameBatch::observe(const StepBuffers& buffers) {
  episodes_.check(buffers);
  trace(buffers.observations);
  episodes_.report(buffers);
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
    packed_.set(to, {place.row, place.col}, cell_of(tile));
  }
  episodes_.copy(from, to);
}

std::size_t GameBatch::pick(std::size_t game) const {
  episodes_.check_game(game);
  return episodes_.pick(game);
}

int GameBatch::steps(std::size_t game) const {
  episodes_.check_game(game);
  return episodes_.steps(game);
}

Board GameBatch::board(std::size_t game) const {
  Board board = pool_[pick(game)];
  for_each_position(board.size(), [&](Position at) {
    const Tile tile = tiles_[tiles_from(game) + tile_index(at, frame())];
    if (is_editable(board[at])) board.set(at, cell_of(tile));
  });
  return board;
}

std::size_t GameBatch::tiles_from(std::size_t game) const {
  return game * spaces().observation_bytes;
}

void GameBatch::load(std::size_t game, std::size_t pick) {
  episodes_.begin(game, pick);
  packed_.assign(game, pool_[pick]);
  std::copy_n(&pool_masks_[pick * episodes_.mask_bytes()], episodes_.mask_bytes(),
              episodes_.mask(game));
  std::copy_n(&pool_tiles_[tiles_from(pick)], spaces().observation_bytes,
              &tiles_[tiles_from(game)]);
}

void GameBatch::edit(std::span<const std::int32_t> actions) {
  const std::size_t stride = spaces().observation_bytes;
  const Place* const places = places_.data();
  StepEvent* const events = episodes_.events().data();
  detail::Flip* const flips = flips_.data();
  const std::size_t mask_stride = episodes_.mask_bytes();
  Tile* tiles = tiles_.data();
  std::uint8_t* mask = episodes_.mask(0);
  for (std::size_t game = 0; game < actions.size(); ++game, tiles += stride, mask += mask_stride) {
    const std::size_t cell = static_cast<unsigned>(actions[game]) / edit_kinds.size();
    const std::size_t kind = static_cast<unsigned>(actions[game]) % edit_kinds.size();
    const Place place = places[cell];
    const Change& change = changes[static_cast<int>(tiles[place.tile])][kind];
    tiles[place.tile] = change.tile;
    events[game] = change.event;
    // A smaller board's target or source may lie outside it, and yet inside the frame.
    if (change.tile >= Tile::target &&
        !pool_[episodes_.pick(game)].size().contains({place.row, place.col})) [[unlikely]]
      events[game] = static_cast<StepEvent>(Refusal::out_of_bounds);
    flips[game] = {place.row, place.col, change.in_line_masks};
    flip_actions(mask, cell * edit_kinds.size(), change.in_action_mask);
  }
  packed_.flip(flips_);
}

void GameBatch::trace(std::span<std::uint8_t> observations) {
  if (observations.empty()) return packed_.trace(beams_);
  static_assert(static_cast<int>(Tile::empty) == 0 && static_cast<int>(Tile::lit) == 1);
  const auto* const tiles = reinterpret_cast<const std::uint8_t*>(tiles_.data());
  packed_.trace_onto(beams_, {observations.data(), tiles_from(1), tiles, tiles_from(1),
                              with_border(frame()).cols, tile_index({}, frame())});
}

}  // namespace beamcheck::laser
