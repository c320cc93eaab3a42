#include "fuzz/invariants/reflection_model.hpp"

#include "fuzz/invariants/optics_model.hpp"
#include "fuzz/invariants/play.hpp"

namespace beamcheck::fuzz {
namespace {

constexpr std::array listed_sides{reflection::Side::top, reflection::Side::bottom,
                                  reflection::Side::left, reflection::Side::right};

Ray fired_from(reflection::Edge edge, int side) {
  using enum reflection::Side;
  if (edge.side == top) return {{-1, edge.index}, Heading::down};
  if (edge.side == bottom) return {{side, edge.index}, Heading::up};
  if (edge.side == left) return {{edge.index, -1}, Heading::right};
  return {{edge.index, side}, Heading::left};
}

}  // namespace

reflection::Clue fire(const Picture& board, reflection::Edge edge) {
  using enum reflection::Colour;
  const Ray start = fired_from(edge, board.size().rows);
  const Walk beam = follow(board, start);
  if (beam.fate == Fate::absorbed) return {ash, beam.length};
  return {beam.end == start.from ? yellow : green, beam.length};
}

ReflectionModel::ReflectionModel(const ReflectionCase& run)
    : answer_(run.answer), board_(run.answer) {
  reset();
}

std::string_view ReflectionModel::refusal(const Action& action) const {
  using enum Action::Type;
  if (action.type == tap && (action.digit < 0 || action.digit > 9)) return "malformed_action";
  if (disarmed_ && action.type != probe) return "game_over";
  if (action.type == probe) {
    return action.edge.index < 0 || action.edge.index >= side() ? "out_of_bounds" : "";
  }
  if (action.type != tap && action.type != hold) return "";
  if (!board_.size().contains(action.at)) return "out_of_bounds";
  if (board_[action.at] == '@') return "warp";
  return action.type == tap && locked_.contains(action.at) ? "locked" : "";
}

void ReflectionModel::apply(const Action& action) {
  switch (action.type) {
    case Action::Type::tap:
      board_[action.at] = board_[action.at] == '.' ? icons_by_digit[action.digit] : '.';
      break;
    case Action::Type::hold:
      if (locked_.erase(action.at) == 0) locked_.insert(action.at);
      break;
    case Action::Type::probe: break;
    case Action::Type::submit: submit(); break;
    case Action::Type::reset: reset(); break;
  }
}

std::vector<reflection::Action> ReflectionModel::every_action() const {
  std::vector<Action> actions;
  for (const Position at : positions_in_and_around(board_.size())) {
    for (int digit = -1; digit <= 10; ++digit) actions.push_back(Action::tap(at, digit));
    actions.push_back(Action::hold(at));
  }
  for (const reflection::Side which : listed_sides) {
    for (int index = -1; index <= side(); ++index) actions.push_back(Action::probe({which, index}));
  }
  actions.insert(actions.end(), {Action::submit(), Action::reset()});
  return actions;
}

void ReflectionModel::submit() {
  wrong_edges_.clear();
  for (const reflection::Side which : listed_sides) {
    for (reflection::Edge edge{which, 0}; edge.index < side(); ++edge.index) {
      if (fire(board_, edge) != fire(answer_, edge)) wrong_edges_.push_back(edge);
    }
  }
  disarmed_ = wrong_edges_.empty();
  if (!disarmed_) ++strikes_;
}

void ReflectionModel::reset() {
  for (char& cell : board_.cells()) cell = cell == '@' ? '@' : '.';
  locked_.clear();
}

}  // namespace beamcheck::fuzz
