#include "fuzz/invariants/laser_model.hpp"

#include <numeric>

#include "fuzz/invariants/optics_model.hpp"
#include "fuzz/invariants/play.hpp"

namespace beamcheck::fuzz {

laser::Beam shine(const LaserLevel& level, Picture* lit) {
  using enum laser::BeamEnd;
  const Size size = level.grid.size();
  const Vector first = vector_of(level.source.heading);
  Position at = level.source.from;
  Vector direction = first;
  for (int length = 0; length <= 4 * size.cells(); ++length) {
    at = moved(at, direction);
    if (!size.contains(at)) return {at == level.target ? target : edge, length};
    if (at == level.target) return {target, length + 1};
    if (at == level.source.from && direction == first) return {loop, length + 1};
    switch (level.grid[at]) {
      case '#': return {wall, length};
      case '{':
      case '/': direction = bounce('/', direction); break;
      case '}':
      case '\\': direction = bounce('\\', direction); break;
      default:
        if (lit != nullptr) (*lit)[at] = '*';
    }
  }
  throw Violation("a beam took more than four steps for each cell");
}

LaserModel::LaserModel(const LaserCase& run) : levels_(run.levels), beam_(shine(position())) {}

std::string_view LaserModel::refusal(const Action& action) const {
  if (finished_) return "game_over";
  if (action.type == Action::Type::next_level) return solved() ? "" : "not_solved";
  if (solved()) return "level_solved";
  const auto& [grid, source, target] = position();
  if (!grid.size().contains(action.at)) return "out_of_bounds";
  const char cell = grid[action.at];
  const bool players = cell == '/' || cell == '\\';
  if (cell == '{' || cell == '}') return "fixed_mirror";
  if (action.type != Action::Type::place) return players ? "" : "no_mirror";
  if (cell == '#') return "wall";
  if (action.at == target) return "target";
  if (action.at == source.from) return "source";
  return players ? "occupied" : "";
}

void LaserModel::apply(const Action& action) {
  if (action.type == Action::Type::next_level) {
    finished_ = edits_.size() == levels_.size();
    if (!finished_) edits_.push_back(0);
  } else {
    char& cell = levels_[level()].grid[action.at];
    if (action.type == Action::Type::place) cell = static_cast<char>(action.mirror);
    if (action.type == Action::Type::rotate) cell = cell == '/' ? '\\' : '/';
    if (action.type == Action::Type::remove) cell = '.';
    ++edits_.back();
  }
  beam_ = shine(position());
}

std::vector<laser::Action> LaserModel::every_action() const {
  std::vector<Action> actions{Action::next_level()};
  for (const Position at : positions_in_and_around(position().grid.size())) {
    actions.insert(actions.end(), {Action::place(at, laser::Mirror::slash),
                                   Action::place(at, laser::Mirror::backslash), Action::rotate(at),
                                   Action::remove(at)});
  }
  return actions;
}

std::string_view LaserModel::phase() const {
  if (finished_) return "finished";
  return solved() ? "solved" : "playing";
}

int LaserModel::score() const {
  return std::accumulate(edits_.begin(), edits_.end() - (solved() ? 0 : 1), 0);
}

Picture LaserModel::drawing() const {
  const auto& [grid, source, target] = position();
  Picture drawn = grid;
  shine(position(), &drawn);
  if (grid.size().contains(source.from)) drawn[source.from] = 'S';
  if (grid.size().contains(target)) drawn[target] = 'T';
  return drawn;
}

}  // namespace beamcheck::fuzz
