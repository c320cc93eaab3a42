#include "fuzz/invariants/cases.hpp"

namespace beamcheck::fuzz {
namespace {

std::vector<std::string_view> row_views(const Picture& picture) {
  std::vector<std::string_view> rows(picture.size().rows);
  for (int row = 0; row < picture.size().rows; ++row) rows[row] = row_of(picture, row);
  return rows;
}

}  // namespace

tl::expected<laser::Board, std::string> parse_level(const LaserLevel& level) {
  return laser::Board::parse(row_views(level.grid), level.source, level.target);
}

tl::expected<reflection::Board, std::string> parse_answer(const Picture& answer) {
  return reflection::Board::parse(row_views(answer));
}

laser::Game start_of(const LaserCase& run) {
  laser::Levels levels;
  for (const LaserLevel& level : run.levels) levels.push_back({"", parse_level(level).value()});
  return laser::Game(levels);
}

reflection::Game start_of(const ReflectionCase& run) {
  return reflection::Game(reflection::Puzzle::of(parse_answer(run.answer).value()));
}

}  // namespace beamcheck::fuzz
