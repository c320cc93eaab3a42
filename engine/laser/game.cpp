#include "beamcheck/laser/game.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "engine/laser/edits.hpp"

namespace beamcheck::laser {
namespace {

/// Whether two boards differ in nothing but the player's mirrors.
bool are_one_level(const Board& one, const Board& other) {
  const auto alike = [](Cell a, Cell b) { return a == b || (is_editable(a) && is_editable(b)); };
  return one.size() == other.size() && one.source() == other.source() &&
         one.target() == other.target() &&
         std::ranges::equal(one.cells().cells(), other.cells().cells(), alike);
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
  for_each_legal_edit(board(), [&](const Action& edit) { actions.push_back(edit); });
  return actions;
}

bool operator==(const Game& one, const Game& other) {
  const auto counts = [](const Game& game) {
    return std::tuple(game.level_count(), game.level_, game.edits_, game.score_, game.phase_);
  };
  if (counts(one) != counts(other)) return false;
  const auto mine = one.boards_.begin() + one.level_;
  const auto theirs = other.boards_.begin() + other.level_;
  return std::equal(mine, one.boards_.end(), theirs) &&
         std::equal(one.boards_.begin(), mine, other.boards_.begin(), are_one_level);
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
