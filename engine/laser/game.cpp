#include "beamcheck/laser/game.hpp"

#include <stdexcept>

#include "engine/laser/cell_kinds.hpp"
#include "engine/laser/edits.hpp"

namespace beamcheck::laser {
namespace {

std::optional<Refusal> refusal_of_edit(Action::Type type, Cell cell) {
  if (is_fixed_mirror(cell)) return Refusal::fixed_mirror;
  if (type != Action::Type::place) {
    return is_players_mirror(cell) ? std::nullopt : std::optional(Refusal::no_mirror);
  }
  switch (cell) {
    case Cell::empty: return std::nullopt;
    case Cell::wall: return Refusal::wall;
    case Cell::target: return Refusal::target;
    case Cell::source: return Refusal::source;
    default: return Refusal::occupied;
  }
}

}  // namespace

std::string_view name(Phase phase) {
  constexpr std::array<std::string_view, 3> names{"playing", "solved", "finished"};
  return names[static_cast<int>(phase)];
}

Game::Game(const Levels& levels) {
  if (levels.empty()) throw std::invalid_argument("a run needs at least one level");
  boards_.reserve(levels.size());
  for (const Level& level : levels) boards_.push_back(level.board);
  retrace();
}

tl::expected<Beam, Refusal> Game::apply(const Action& action) {
  if (const std::optional<Refusal> refusal = refusal_of(action)) return tl::unexpected(*refusal);
  if (action.type == Action::Type::next_level) {
    advance();
  } else {
    edit(action);
  }
  return beam_;
}

std::vector<Action> Game::legal_actions() const {
  if (phase_ == Phase::finished) return {};
  if (phase_ == Phase::solved) return {Action::next_level()};

  std::vector<Action> actions;
  actions.reserve(2 * board().cells().cells().size());
  for_each_position(board().size(), [&](Position at) {
    for (const Action& action : edits_at(at)) {
      if (!refusal_of_edit(action.type, board()[at])) actions.push_back(action);
    }
  });
  return actions;
}

std::optional<Refusal> Game::refusal_of(const Action& action) const {
  if (phase_ == Phase::finished) return Refusal::game_over;
  if (action.type == Action::Type::next_level) {
    return phase_ == Phase::solved ? std::nullopt : std::optional(Refusal::not_solved);
  }
  if (phase_ == Phase::solved) return Refusal::level_solved;
  if (!board().size().contains(action.at)) return Refusal::out_of_bounds;
  return refusal_of_edit(action.type, board()[action.at]);
}

void Game::edit(const Action& action) {
  boards_[level_].set(action.at, edited(board()[action.at], action));
  ++edits_;
  retrace();
}

void Game::advance() {
  if (level_ + 1 == level_count()) {
    phase_ = Phase::finished;
    return;
  }
  ++level_;
  edits_ = 0;
  retrace();
}

void Game::retrace() {
  beam_ = board().trace();
  phase_ = beam_.end == BeamEnd::target ? Phase::solved : Phase::playing;
  if (phase_ == Phase::solved) score_ += edits_;
}

}  // namespace beamcheck::laser
