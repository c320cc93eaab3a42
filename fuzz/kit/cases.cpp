#include "beamcheck/fuzz/cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fuzz/kit/draw.hpp"

namespace beamcheck::fuzz {
namespace {

/// The glyphs in `given` need no support.
std::string unsupported_in(const Picture& picture, std::string_view given, const Support& support) {
  for (const int side : {picture.size().rows, picture.size().cols}) {
    if (side < support.least_side || side > support.most_side)
      return fmt::format("a side of {}", side);
  }
  for (const char glyph : picture.cells()) {
    if (given.find(glyph) == std::string_view::npos && !has_piece(support, glyph))
      return fmt::format("the piece {}", glyph);
  }
  return {};
}

template <class Case>
bool are_moves_supported(const Case& run, const Support& support) {
  auto game = start_of(run);
  return std::ranges::all_of(run.actions, [&](const auto& action) {
    const Size size = game.board().size();
    std::ignore = game.apply(action);
    return is_supported(action, size, support);
  });
}

}  // namespace

tl::expected<laser::Board, std::string> parse_level(const LaserLevel& level) {
  return laser::Board::parse(row_views(level.grid), level.source, level.target);
}

tl::expected<reflection::Board, std::string> parse_answer(const Picture& answer) {
  return reflection::Board::parse(row_views(answer));
}

LaserLevel level_of(const laser::Board& board) {
  LaserLevel level{with_mirrors_fixed(board.glyphs()), board.source(), board.target()};
  for (const Position at : {board.source().from, board.target()}) {
    if (board.size().contains(at)) level.grid[at] = '.';
  }
  return level;
}

laser::Game start_of(const LaserCase& run) {
  laser::Levels levels;
  levels.reserve(run.levels.size());
  for (const LaserLevel& level : run.levels) levels.push_back({"", parse_level(level).value()});
  return laser::Game(levels);
}

reflection::Game start_of(const ReflectionCase& run) {
  return reflection::Game(reflection::Puzzle::of(parse_answer(run.answer).value()));
}

std::string unsupported(const LaserLevel& level, const Support& support) {
  if (!support.inside_sources && level.grid.size().contains(level.source.from))
    return "a source inside the grid";
  return unsupported_in(level.grid, ".", support);
}

std::string unsupported(const Picture& answer, const Support& support) {
  const auto warps = std::ranges::count(answer.cells(), '@');
  if (support.warps && warps != *support.warps) return warps == 0 ? "no warps" : "warps";
  return unsupported_in(answer, ".@", support);
}

bool is_supported(const laser::Action& action, Size size, const Support& support) {
  return support.wild_moves || action.type == laser::Action::Type::next_level ||
         size.contains(action.at);
}

bool is_supported(const reflection::Action& action, Size size, const Support& support) {
  using enum reflection::Action::Type;
  if (action.type == probe) return support.wild_moves || action.edge.fits(size.rows);
  if (action.type != tap && action.type != hold) return true;
  const bool is_digit = action.digit >= 0 && action.digit < reflection::icon_kinds;
  if (action.type == tap && is_digit && !has_piece(support, icon_glyphs[action.digit]))
    return false;
  return support.wild_moves || (is_digit && size.contains(action.at));
}

bool is_supported(const LaserCase& run, const Support& support) {
  const auto is_playable = [&](const LaserLevel& level) {
    return unsupported(level, support).empty() && parse_level(level);
  };
  return !run.levels.empty() && std::ranges::all_of(run.levels, is_playable) &&
         (support.wild_moves || are_moves_supported(run, support));
}

bool is_supported(const ReflectionCase& run, const Support& support) {
  return unsupported(run.answer, support).empty() && parse_answer(run.answer) &&
         are_moves_supported(run, support);
}

}  // namespace beamcheck::fuzz
