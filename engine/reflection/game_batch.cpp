// A step takes every tap and hold in one loop with no branch, and lists the games that do something
// else. Submits are traced together, and a probe is traced only if it is observed.

#include "beamcheck/reflection/game_batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "engine/action_masks.hpp"
#include "engine/prefetch.hpp"
#include "engine/reflection/moves.hpp"
#include "engine/reflection/observation.hpp"
#include "engine/reflection/probe_flight.hpp"
#include "engine/reflection/storage.hpp"
#include "engine/require.hpp"

namespace beamcheck::reflection {
namespace {

using beamcheck::detail::StepEvent;

constexpr int hold_kind = icon_kinds;
constexpr int off_cell_kind = icon_kinds + 1;
constexpr int actions_a_cell = icon_kinds + 1;
constexpr int cell_states = 2 * GameBatch::locked_cell;
constexpr std::size_t probes_together = 256;

constexpr std::optional<Refusal> refusal_on(std::uint8_t cell, int kind) {
  if (kind == off_cell_kind) return std::nullopt;
  if (cell == GameBatch::no_cell) return Refusal::out_of_bounds;
  const auto type = kind == hold_kind ? Action::Type::hold : Action::Type::tap;
  return refusal_at(type, piece_in(cell), cell >= GameBatch::locked_cell);
}

/// A cell's part of an action mask.
constexpr int mask_of(std::uint8_t cell) {
  int mask = 0;
  for (int kind = 0; kind < actions_a_cell; ++kind) mask |= !refusal_on(cell, kind) << kind;
  return mask;
}

/// What an action makes of a cell.
struct alignas(4) CellChange {
  StepEvent event;
  std::uint8_t cell;
  std::uint16_t in_action_mask;  // The bits that flip.
};

constexpr CellChange change_of(std::uint8_t cell, int kind) {
  if (const auto refusal = refusal_on(cell, kind))
    return {static_cast<StepEvent>(*refusal), cell, 0};
  std::uint8_t after = cell;
  if (kind == hold_kind) after ^= GameBatch::locked_cell;
  if (kind < hold_kind) after = static_cast<std::uint8_t>(tapped(piece_in(cell), kind));
  return {StepEvent::accepted, after, static_cast<std::uint16_t>(mask_of(cell) ^ mask_of(after))};
}

/// The rules of `Game`, by a cell's state and by kind of action.
constexpr auto cell_changes = [] {
  std::array<std::array<CellChange, off_cell_kind + 1>, cell_states> table{};
  for (std::uint8_t cell = 0; cell < cell_states; ++cell) {
    for (int kind = 0; kind <= off_cell_kind; ++kind) table[cell][kind] = change_of(cell, kind);
  }
  return table;
}();

int largest_side(std::span<const Puzzle> pool) {
  int side = min_side;
  for (const Puzzle& puzzle : pool) {
    if (puzzle.blank.side() != puzzle.clues.side()) {
      throw std::invalid_argument(fmt::format(
          "in puzzle {} of the pool, the clues do not fit the board", &puzzle - pool.data()));
    }
    side = std::max(side, puzzle.blank.side());
  }
  return side;
}

}  // namespace

GameBatch::GameBatch(std::span<const Puzzle> pool, const BatchOptions& options)
    : pool_(pool.begin(), pool.end()),
      side_(largest_side(pool)),
      episodes_(options, pool.size(), ObservationLayout(side_).spaces()),
      cells_(cells_from(options.games)),
      last_actions_(options.games),
      wrong_edges_(options.games),
      listed_(options.games) {
  for_each_action(side_, [&](const Action& action) {
    const bool is_tap = action.type == Action::Type::tap;
    const bool is_on_cell = is_tap || action.type == Action::Type::hold;
    const int kind = is_tap ? action.digit : is_on_cell ? hold_kind : off_cell_kind;
    actions_.push_back(action);
    moves_.push_back({static_cast<std::uint8_t>(action.at.row * side_ + action.at.col),
                      static_cast<std::uint8_t>(kind), is_on_cell,
                      action.type == Action::Type::probe});
  });
  const std::size_t bytes = spaces().observation_bytes;
  first_observations_.resize(pool_.size() * bytes);
  for (std::size_t pick = 0; pick < pool_.size(); ++pick) {
    pool_[pick].blank = pool_[pick].blank.cleared();
    ObservationLayout(side_).write_puzzle(pool_[pick], &first_observations_[pick * bytes]);
    append_mask(first_masks_, spaces().actions, [&](int number) {
      const Move move = moves_[number];
      return !refusal_on(first_observations_[pick * bytes + move.cell], move.kind) &&
             actions_[number].edge.fits(pool_[pick].blank.side());
    });
  }
  reset(options.seed);
}

Action GameBatch::action(std::int32_t number) const {
  require_index("action", number, actions_.size());
  return actions_[number];
}

void GameBatch::step(std::span<const std::int32_t> actions, const StepBuffers& buffers) {
  episodes_.check(actions);
  episodes_.check(buffers);
  std::copy(actions.begin(), actions.end(), last_actions_.begin());
  // Games that have ended are played too and then overwritten, which is faster than skipping them.
  std::size_t submits = 0;
  for (const std::uint32_t game : touch_cells(actions)) {
    const Action& action = actions_[actions[game]];
    if (action.type == Action::Type::reset) clear(game);
    if (!allows(episodes_.mask(game), actions[game])) {
      episodes_.events()[game] = static_cast<StepEvent>(Refusal::out_of_bounds);
    }
    listed_[submits] = game;
    submits += action.type == Action::Type::submit;
  }
  submit(std::span(listed_).first(submits));
  for (const std::size_t game : episodes_.list_ended()) load(game, episodes_.draw(game));
  episodes_.count_step();
  observe(buffers);
}

void GameBatch::observe(const StepBuffers& buffers) {
  episodes_.check(buffers);
  if (!buffers.observations.empty()) write_observations(buffers.observations);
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
  std::memmove(&cells_[cells_from(to)], &cells_[cells_from(from)], cells_from(1));
  last_actions_[to] = last_actions_[from];
  wrong_edges_[to] = wrong_edges_[from];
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
  episodes_.check_game(game);
  return board_of(game);
}

Board GameBatch::board_of(std::size_t game) const {
  Board board = pool_[episodes_.pick(game)].blank;
  const std::uint8_t* const cells = &cells_[cells_from(game)];
  Piece* const pieces = detail::Storage::pieces(board);
  const int side = board.side();
  if (side == side_) {
    std::transform(cells, cells + side * side, pieces, piece_in);
    return board;
  }
  for (int row = 0; row < side; ++row) {
    std::transform(cells + row * side_, cells + row * side_ + side, pieces + row * side, piece_in);
  }
  return board;
}

void GameBatch::load(std::size_t game, std::size_t pick) {
  episodes_.begin(game, pick);
  clear(game);
}

void GameBatch::clear(std::size_t game) {
  const std::size_t pick = episodes_.pick(game);
  std::copy_n(&first_observations_[pick * spaces().observation_bytes], cells_from(1),
              &cells_[cells_from(game)]);
  std::copy_n(&first_masks_[pick * episodes_.mask_bytes()], episodes_.mask_bytes(),
              episodes_.mask(game));
}

std::span<const std::uint32_t> GameBatch::touch_cells(std::span<const std::int32_t> actions) {
  const std::size_t stride = cells_from(1);
  const Move* const moves = moves_.data();
  StepEvent* const events = episodes_.events().data();
  std::uint32_t* others = listed_.data();
  const std::size_t mask_stride = episodes_.mask_bytes();
  std::uint8_t* cells = cells_.data();
  std::uint8_t* mask = episodes_.mask(0);
  for (std::uint32_t game = 0; game < actions.size();
       ++game, cells += stride, mask += mask_stride) {
    const Move move = moves[actions[game]];
    const CellChange change = cell_changes[cells[move.cell]][move.kind];
    cells[move.cell] = change.cell;
    events[game] = change.event;
    flip_actions(mask, move.cell * std::size_t{actions_a_cell}, change.in_action_mask);
    *others = game;
    others += !move.is_on_cell;
  }
  return {listed_.data(), others};
}

void GameBatch::submit(std::span<const std::uint32_t> games) {
  constexpr std::size_t together = 64;
  std::array<Board, together> boards;
  std::array<Clues, together> given;
  const ObservationLayout layout(side_);
  for (std::size_t count = 0; !games.empty(); games = games.subspan(count)) {
    count = std::min(together, games.size());
    for (const std::size_t game : games.first(count)) prefetch(pool_[episodes_.pick(game)]);
    for (std::size_t i = 0; i < count; ++i) boards[i] = board_of(games[i]);
    trace(std::span(boards).first(count), std::span(given).first(count));
    for (std::size_t i = 0; i < count; ++i) {
      const Clues& wanted = pool_[episodes_.pick(games[i])].clues;
      std::uint64_t wrong = 0;
      for_each_edge(wanted.side(), [&](Edge edge) {
        wrong |= std::uint64_t{given[i][edge] != wanted[edge]} << layout.number_of(edge);
      });
      wrong_edges_[games[i]] = wrong;
      episodes_.events()[games[i]] = wrong == 0 ? StepEvent::solved : StepEvent::strike;
    }
  }
}

void GameBatch::write_observations(std::span<std::uint8_t> observations) {
  const std::size_t bytes = spaces().observation_bytes;
  // A few games at a time, so that their observations are in the cache when the probes light them.
  for (std::size_t first = 0; first < size(); first += probes_together) {
    std::size_t probes = 0;
    for (std::size_t game = first; game < std::min(first + probes_together, size()); ++game) {
      std::uint8_t* const observation = &observations[game * bytes];
      std::copy_n(&first_observations_[episodes_.pick(game) * bytes], bytes, observation);
      std::copy_n(&cells_[cells_from(game)], cells_from(1), observation);
      listed_[probes] = static_cast<std::uint32_t>(game);
      const bool is_accepted = episodes_.event(game) == StepEvent::accepted;
      probes += moves_[last_actions_[game]].is_probe & is_accepted;
    }
    write_probes(std::span(listed_).first(probes), observations);
  }
  for (const std::size_t game : episodes_.list_strikes()) {
    ObservationLayout(side_).write_wrong_edges(wrong_edges_[game], &observations[game * bytes]);
  }
}

void GameBatch::write_probes(std::span<const std::uint32_t> games,
                             std::span<std::uint8_t> observations) const {
  const ObservationLayout layout(side_);
  const std::size_t bytes = spaces().observation_bytes;
  std::array<ProbeFlight, probes_together> flights;
  std::array<ProbeFlight*, probes_together> flying;
  for (std::size_t i = 0; i < games.size(); ++i) {
    flights[i] = {pool_[episodes_.pick(games[i])].blank, actions_[last_actions_[games[i]]].edge,
                  &observations[games[i] * bytes]};
    flying[i] = &flights[i];
  }
  for (std::size_t still = games.size(); still > 0;) {
    for (ProbeFlight* const flight : std::span(flying).first(std::exchange(still, 0))) {
      flying[still] = flight;
      still += flight->advance(layout);
    }
  }
  for (const ProbeFlight& flight : std::span(flights).first(games.size()))
    flight.write_clue(layout);
}

}  // namespace beamcheck::reflection
