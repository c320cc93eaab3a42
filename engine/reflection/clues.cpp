#include "beamcheck/reflection/clues.hpp"

#include <charconv>

#include "engine/reflection/edges.hpp"

namespace beamcheck::reflection {
namespace {

constexpr std::string_view side_letters = "TBLR";
constexpr std::string_view colour_letters = "GYAgya";
constexpr int colour_kinds = 3;

bool is_lettered(Side side) { return side == Side::top || side == Side::bottom; }

/// The number from 1 to `most` that is all of `text`, or 0.
int number_up_to(std::string_view text, int most) {
  int number = 0;
  const char* const end = text.data() + text.size();
  const bool whole = std::from_chars(text.data(), end, number).ptr == end;
  return whole && number >= 1 && number <= most ? number : 0;
}

}  // namespace

std::string_view name(Side side) {
  constexpr std::array<std::string_view, 4> names{"top", "bottom", "left", "right"};
  return names[static_cast<int>(side)];
}

std::string name(Edge edge) {
  if (!edge.fits(max_side)) return "?";
  const char letter = side_letters[static_cast<int>(edge.side)];
  if (is_lettered(edge.side)) return {letter, static_cast<char>('A' + edge.index)};
  return letter + std::to_string(edge.index + 1);
}

Edge edge_named(std::string_view name) {
  constexpr Edge nowhere{Side::top, -1};
  if (name.size() < 2 || name[1] == '0') return nowhere;
  const std::size_t side = side_letters.find(name[0]);
  if (side == std::string_view::npos) return nowhere;

  Edge edge{static_cast<Side>(side), -1};
  if (!is_lettered(edge.side)) {
    edge.index = number_up_to(name.substr(1), max_side) - 1;
  } else if (name.size() == 2) {
    edge.index = name[1] - 'A';
  }
  return edge.fits(max_side) ? edge : nowhere;
}

std::vector<Edge> edges_of(int side) {
  std::vector<Edge> edges;
  edges.reserve(all_sides.size() * side);
  for_each_edge(side, [&](Edge edge) { edges.push_back(edge); });
  return edges;
}

std::optional<Clue> Clue::parse(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const std::size_t letter = colour_letters.find(text.front());
  const int length = number_up_to(text.substr(1), max_length);
  if (letter == std::string_view::npos || length == 0) return std::nullopt;
  return Clue(static_cast<Colour>(letter % colour_kinds), length);
}

std::string name(Clue clue) {
  return colour_letters[static_cast<int>(clue.colour())] + std::to_string(clue.length());
}

}  // namespace beamcheck::reflection
