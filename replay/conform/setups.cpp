#include "replay/conform/setups.hpp"

#include "beamcheck/reflection/solver.hpp"
#include "engine/optics/border.hpp"

namespace beamcheck::conform {

SharedSetup share(Setup setup) { return std::make_shared<const Setup>(std::move(setup)); }

SharedSetup setup_of(const reflection::Board& answer) {
  return share(PuzzleForms{reflection::Puzzle::of(answer), answer});
}

SharedSetup with_answer(const SharedSetup& setup) {
  const auto* forms = std::get_if<PuzzleForms>(setup.get());
  if (forms == nullptr || forms->answer) return setup;
  int patience = 200;  // Counted in work and not in time, so that a seed gives the same games.
  const auto found = solve(forms->puzzle, {.should_give_up = [&] { return --patience < 0; }});
  return share(PuzzleForms{forms->puzzle, found.first});
}

bool same_puzzle(const Setup& a, const Setup& b) {
  const reflection::Puzzle& one = std::get<PuzzleForms>(a).puzzle;
  const reflection::Puzzle& other = std::get<PuzzleForms>(b).puzzle;
  return one.blank == other.blank && one.clues == other.clues;
}

std::optional<laser::Level> level_of(const Picture& grid, Ray source, Position target) {
  auto board = laser::Board::parse(rows_in(grid), source, target);
  if (!board) return std::nullopt;
  return laser::Level{"conform", std::move(*board)};
}

std::vector<Ray> rays_into(Size size) {
  std::vector<Ray> rays;
  for_each_position({size.rows + 2, size.cols + 2}, [&](Position shifted) {
    const Position spot{shifted.row - 1, shifted.col - 1};
    if (const auto heading = inward(size, spot)) rays.push_back({spot, *heading});
  });
  return rays;
}

std::vector<std::string_view> rows_in(const Picture& picture) {
  std::vector<std::string_view> rows(picture.size().rows);
  for (int row = 0; row < picture.size().rows; ++row) rows[row] = row_of(picture, row);
  return rows;
}

}  // namespace beamcheck::conform
