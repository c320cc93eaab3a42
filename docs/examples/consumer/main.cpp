#include <beamcheck/laser/solver.hpp>
#include <beamcheck/reflection/seed_code.hpp>
#include <beamcheck/reflection/solver.hpp>
#include <iostream>

namespace laser = beamcheck::laser;
namespace reflection = beamcheck::reflection;

void play_laser_reflect() {
  laser::Game game(laser::builtin_levels());

  const auto too_soon = laser::Action::next_level();
  if (const auto outcome = game.apply(too_soon); !outcome) {
    std::cout << game.explain(too_soon, outcome.error()) << '\n';
  }

  while (!game.over()) {
    const std::vector<laser::Action> edits = laser::solve(game.board()).value();
    for (const laser::Action& edit : edits) game.apply(edit).value();
    game.apply(laser::Action::next_level()).value();
  }
  std::cout << "Best score: " << game.score() << '\n';
}

void solve_reflection() {
  const reflection::Board answer = reflection::decode_seed_code("NNOQUHTA").value();
  const auto puzzle = reflection::Puzzle::of(answer);
  const reflection::Board found = reflection::solve(puzzle).first.value();
  std::cout << "Same clues: " << std::boolalpha << (trace(found) == puzzle.clues) << '\n';
}

int main() {
  play_laser_reflect();
  solve_reflection();
}
