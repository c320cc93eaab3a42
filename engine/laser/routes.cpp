#include "engine/laser/routes.hpp"

#include <algorithm>
#include <queue>

#include "engine/laser/cell_kinds.hpp"
#include "engine/optics/piece_rules.hpp"

namespace beamcheck::laser {
namespace {

constexpr unsigned bit(Heading heading) { return 1U << static_cast<int>(heading); }

}  // namespace

/// A priority queue by (cost, length). A step has one of only two weights, and a plain queue for
/// each stays sorted by itself.
class Routes::Frontier {
 public:
  [[nodiscard]] bool empty() const { return unedited_.empty() && edited_.empty(); }

  void push(const Arrival& arrival, bool by_edit) { (by_edit ? edited_ : unedited_).push(arrival); }

  Arrival pop() {
    const bool by_edit =
        unedited_.empty() || (!edited_.empty() && better(edited_.front(), unedited_.front()));
    std::queue<Arrival>& queue = by_edit ? edited_ : unedited_;
    const Arrival best = queue.front();
    queue.pop();
    return best;
  }

 private:
  static bool better(const Arrival& a, const Arrival& b) {
    return a.cost != b.cost ? a.cost < b.cost : a.length < b.length;
  }

  std::queue<Arrival> unedited_;
  std::queue<Arrival> edited_;
};

Routes::Routes(const Grid<Cell>& cells, Ray source, std::optional<Position> goal)
    : places_({cells.size().rows + 2, cells.size().cols + 2}, Place{}) {
  places_[bordered(source.from)].headings_seen = bit(opposite(source.heading));  // Barred.
  arrivals_.reserve(all_headings.size() * places_.cells().size());

  Frontier frontier;
  frontier.push({neighbour(source.from, source.heading), source.heading, 0, 0, none}, false);
  while (!frontier.empty()) {
    const Arrival arrival = frontier.pop();
    if (seen(arrival.at, arrival.heading)) continue;
    settle(arrival);
    if (arrival.at == goal) return;
    if (cells.size().contains(arrival.at)) branch_from_last(cells[arrival.at], frontier);
  }
}

std::optional<int> Routes::cost_to(Position place) const {
  const int best = places_[bordered(place)].best;
  if (best == none) return std::nullopt;
  return arrivals_[best].cost;
}

std::vector<Ray> Routes::route_to(Position place) const {
  std::vector<Ray> route;
  Arrival arrival = arrivals_.at(places_[bordered(place)].best);
  for (; arrival.previous != none; arrival = arrivals_[arrival.previous]) {
    route.push_back({arrivals_[arrival.previous].at, arrival.heading});
  }
  std::reverse(route.begin(), route.end());
  return route;
}

bool Routes::seen(Position at, Heading heading) const {
  return (places_[bordered(at)].headings_seen & bit(heading)) != 0;
}

void Routes::settle(const Arrival& arrival) {
  Place& place = places_[bordered(arrival.at)];
  place.headings_seen |= bit(arrival.heading);
  if (place.best == none) place.best = static_cast<int>(arrivals_.size());
  arrivals_.push_back(arrival);
}

void Routes::branch_from_last(Cell cell, Frontier& frontier) const {
  const int last = static_cast<int>(arrivals_.size()) - 1;
  const Arrival& from = arrivals_.back();
  const auto go_through = [&](Cell contents) {
    const std::optional<Heading> heading = deflect(piece_of(contents), from.heading);
    if (!heading) return;
    const Position next = neighbour(from.at, *heading);
    if (seen(next, *heading)) return;
    const bool by_edit = contents != cell;
    frontier.push({next, *heading, from.cost + (by_edit ? 1 : 0), from.length + 1, last}, by_edit);
  };
  if (!is_editable(cell)) return go_through(cell);
  for (const Cell contents : {Cell::empty, Cell::slash, Cell::backslash}) go_through(contents);
}

}  // namespace beamcheck::laser
