// A step takes every tap and hold in one loop with no branch, and lists the games that do something
// else. Submits are traced together, and a probe is traced only if it is observed.

#include "beamcheck/reflection/game_batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "engine/reflection/moves.hpp"
#include "engine/reflection/observation.hpp"
#include "engine/reflection/reference_tracer.hpp"
#include "engine/require.hpp"

namespace beamcheck::reflection {
namespace {

using beamcheck::detail::StepEvent;

constexpr int hold_kind = icon_kinds;
constexpr int off_cell_kind = icon_kinds + 1;
constexpr int actions_a_cell = icon_kinds + 1;
constexpr int cell_states = 2 * GameBatch::locked_cell;

constexpr Piece piece_in(std::uint8_t cell) {
  return static_cast<Piece>(cell % GameBatch::locked_cell);
}

/// What an action makes of a cell.
struct alignas(2) CellChange {
  StepEvent event;
  std::uint8_t cell;
};

constexpr CellChange change_of(std::uint8_t cell, int kind) {
  if (kind >= off_cell_kind) return {StepEvent::accepted, cell};
  const auto type = kind == hold_kind ? Action::Type::hold : Action::Type::tap;
  const auto refusal = cell == GameBatch::no_cell
                           ? Refusal::out_of_bounds
                           : refusal_at(type, piece_in(cell), cell >= GameBatch::locked_cell);
  if (refusal) return {static_cast<StepEvent>(*refusal), cell};
  const int after = kind == hold_kind ? cell ^ GameBatch::locked_cell
                                      : static_cast<int>(tapped(piece_in(cell), kind));
  return {StepEvent::accepted, static_cast<std::uint8_t>(after)};
}

/// The rules of `Game` and their action masks, by a cell's state and by kind of action.
struct CellRules {
  std::array<std::array<CellChange, 16>, cell_states> changes{};
  std::array<std::array<std::uint8_t, 16>, cell_states> masks{};
};

constexpr CellRules cell_rules = [] {
  CellRules rules;
  for (std::uint8_t cell = 0; cell < cell_states; ++cell) {
    for (int kind = 0; kind < 16; ++kind) {
      rules.changes[cell][kind] = change_of(cell, kind);
      rules.masks[cell][kind] = rules.changes[cell][kind].event == StepEvent::accepted;
    }
  }
  return rules;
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
                      static_cast<std::uint8_t>(kind), is_on_cell});
  });
  const std::size_t bytes = spaces().observation_bytes;
  first_observations_.resize(pool_.size() * bytes);
  for (std::size_t pick = 0; pick < pool_.size(); ++pick) {
    pool_[pick].blank = pool_[pick].blank.cleared();
    ObservationLayout(side_).write_puzzle(pool_[pick], &first_observations_[pick * bytes]);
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
  // It costs less to play on in a game that has ended, and deal over it, than to ask which have.
  std::size_t submits = 0;
  for (const std::uint32_t game : touch_cells(actions)) {
    const Action& action = actions_[actions[game]];
    if (action.type == Action::Type::reset) clear(game);
    if (action.edge.index >= min_side &&
        !action.edge.fits(pool_[episodes_.pick(game)].blank.side())) {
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
  if (!buffers.masks.empty()) write_masks(buffers.masks);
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

Board GameBatch::board(std::size_t game) const {
  episodes_.check_game(game);
  return board_of(game);
}

Board GameBatch::board_of(std::size_t game) const {
  Board board = pool_[episodes_.pick(game)].blank;
  const std::uint8_t* const cells = &cells_[cells_from(game)];
  for_each_position(board.size(), [&](Position at) {
    const Piece piece = piece_in(cells[at.row * side_ + at.col]);
    if (piece != Piece::warp) board.set(at, piece);
  });
  return board;
}

void GameBatch::load(std::size_t game, std::size_t pick) {
  episodes_.begin(game, pick);
  clear(game);
}

void GameBatch::clear(std::size_t game) {
  const std::size_t first = episodes_.pick(game) * spaces().observation_bytes;
  std::copy_n(&first_observations_[first], cells_from(1), &cells_[cells_from(game)]);
}

std::span<const std::uint32_t> GameBatch::touch_cells(std::span<const std::int32_t> actions) {
  const std::size_t stride = cells_from(1);
  const Move* const moves = moves_.data();
  StepEvent* const events = episodes_.events().data();
  std::uint32_t* others = listed_.data();
  std::uint8_t* cells = cells_.data();
  for (std::uint32_t game = 0; game < actions.size(); ++game, cells += stride) {
    const Move move = moves[actions[game]];
    const CellChange change = cell_rules.changes[cells[move.cell]][move.kind];
    cells[move.cell] = change.cell;
    events[game] = change.event;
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
  std::size_t others = 0;
  for (std::uint32_t game = 0; game < size(); ++game) {
    std::uint8_t* const observation = &observations[game * bytes];
    std::copy_n(&first_observations_[episodes_.pick(game) * bytes], bytes, observation);
    std::copy_n(&cells_[cells_from(game)], cells_from(1), observation);
    listed_[others] = game;
    others += !moves_[last_actions_[game]].is_on_cell;
  }
  for (const std::size_t game : std::span(listed_).first(others)) {
    write_outcome(game, &observations[game * bytes]);
  }
}

void GameBatch::write_outcome(std::size_t game, std::uint8_t* observation) const {
  const ObservationLayout layout(side_);
  const StepEvent event = episodes_.event(game);
  const Action& action = actions_[last_actions_[game]];
  if (event == StepEvent::strike) {
    layout.write_wrong_edges(wrong_edges_[game], observation);
  } else if (event == StepEvent::accepted && action.type == Action::Type::probe) {
    const auto light = [&](Position at) { layout.write_lit(at, observation); };
    layout.write_probe(action.edge, reference_clue(board_of(game), action.edge, light),
                       observation);
  }
}

// Each cell writes a whole row of the table. Its last bytes are ones, which either the next cell
// overwrites, or are right for the first probes.
void GameBatch::write_masks(std::span<std::uint8_t> masks) const {
  std::uint8_t* mask = masks.data();
  const std::size_t rest = actions_.size() - cells_from(1) * actions_a_cell;
  for (std::size_t game = 0; game < size(); ++game, mask += rest) {
    for (const std::uint8_t cell : std::span(cells_).subspan(cells_from(game), cells_from(1))) {
      std::memcpy(mask, &cell_rules.masks[cell], sizeof(cell_rules.masks[cell]));
      mask += actions_a_cell;
    }
    std::fill_n(mask, rest, 1);
    const int side = pool_[episodes_.pick(game)].blank.side();
    if (side == side_) continue;
    for_each_edge(side_, [&, probe = mask](Edge edge) mutable { *probe++ = edge.fits(side); });
  }
}

}  // namespace beamcheck::reflection
