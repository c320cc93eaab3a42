#include "fuzz/invariants/shrink.hpp"

#include <utility>

#include "engine/laser/edits.hpp"
#include "engine/optics/trim.hpp"

namespace beamcheck::fuzz {
namespace {

using trim::emptier;
using trim::Line;
using trim::lines_of;

/// Without all the actions, then without each two in a row, then without each one.
template <class Case>
std::vector<Case> with_fewer_actions(const Case& run) {
  std::vector<Case> cases;
  const std::ptrdiff_t count = std::ssize(run.actions);
  for (const std::ptrdiff_t length : {count, std::ptrdiff_t{2}, std::ptrdiff_t{1}}) {
    for (std::ptrdiff_t first = 0; length > 0 && first + length <= count; ++first) {
      auto& actions = cases.emplace_back(run).actions;
      actions.erase(actions.begin() + first, actions.begin() + first + length);
    }
  }
  return cases;
}

void add_with_fewer_levels(const LaserCase& run, std::vector<LaserCase>& cases) {
  if (run.levels.size() == 1) return;
  cases.emplace_back(run).levels.pop_back();
  for (auto first = run.actions.begin();; ++first) {
    cases.push_back({{run.levels.begin() + 1, run.levels.end()}, {first, run.actions.end()}});
    if (first == run.actions.end()) return;
  }
}

/// One edit can do the work of two, as placing a mirror the other way does that of a rotation.
void add_with_edits_merged(const LaserCase& run, std::vector<LaserCase>& cases) {
  for (std::ptrdiff_t second = 1; second < std::ssize(run.actions); ++second) {
    for (std::ptrdiff_t first = 0; first < second; ++first) {
      if (run.actions[first].at != run.actions[second].at) continue;
      for (const laser::Action& edit : laser::edits_at(run.actions[first].at)) {
        auto& actions = cases.emplace_back(run).actions;
        actions[first] = edit;
        actions.erase(actions.begin() + second);
      }
    }
  }
}

/// A mirror that only steers the beam can be part of the level.
void add_with_mirror_fixed(const LaserCase& run, std::vector<LaserCase>& cases) {
  for (std::ptrdiff_t index = 0; index < std::ssize(run.actions); ++index) {
    const auto& [type, at, mirror] = run.actions[index];
    if (type != laser::Action::Type::place || !run.levels.front().grid.size().contains(at))
      continue;
    LaserCase fixed = run;
    fixed.levels.front().grid[at] = mirror == laser::Mirror::slash ? '{' : '}';
    fixed.actions.erase(fixed.actions.begin() + index);
    if (parse_level(fixed.levels.front())) cases.push_back(std::move(fixed));
  }
}

LaserCase without_line(LaserCase run, std::size_t level, Line line) {
  auto& [grid, source, target] = run.levels[level];
  line.cut(grid);
  line.close_up(source.from);
  line.close_up(target);
  for (laser::Action& action : run.actions) line.close_up(action.at);
  return run;
}

ReflectionCase without_lines(ReflectionCase run, Position crossing) {
  for (const Line line : {Line{&Position::row, crossing.row}, Line{&Position::col, crossing.col}}) {
    line.cut(run.answer);
    for (reflection::Action& action : run.actions) line.close_up(action.at);
  }
  return run;
}

}  // namespace

std::vector<LaserCase> simpler(const LaserCase& run) {
  std::vector<LaserCase> cases = with_fewer_actions(run);
  add_with_fewer_levels(run, cases);
  for (std::size_t level = 0; level < run.levels.size(); ++level) {
    for (const Line line : lines_of(run.levels[level].grid.size())) {
      LaserCase cut = without_line(run, level, line);
      if (parse_level(cut.levels[level])) cases.push_back(std::move(cut));
    }
    for (Picture& grid : emptier(run.levels[level].grid)) {
      cases.emplace_back(run).levels[level].grid = std::move(grid);
    }
  }
  add_with_edits_merged(run, cases);
  add_with_mirror_fixed(run, cases);
  return cases;
}

std::vector<ReflectionCase> simpler(const ReflectionCase& run) {
  std::vector<ReflectionCase> cases = with_fewer_actions(run);
  for_each_position(run.answer.size(), [&](Position crossing) {
    ReflectionCase cut = without_lines(run, crossing);
    if (parse_answer(cut.answer)) cases.push_back(std::move(cut));
  });
  for (Picture& answer : emptier(run.answer)) cases.push_back({std::move(answer), run.actions});
  return cases;
}

std::vector<Picture> simpler(const Picture& pieces) {
  std::vector<Picture> pictures;
  for (const Line line : lines_of(pieces.size())) {
    Picture cut = pieces;
    line.cut(cut);
    if (std::ranges::count(cut.cells(), '@') != 1) pictures.push_back(std::move(cut));
  }
  for (Picture& fewer : emptier(pieces)) pictures.push_back(std::move(fewer));
  return pictures;
}

}  // namespace beamcheck::fuzz
