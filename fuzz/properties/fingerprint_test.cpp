// A seed gives the same games under every compiler. The fingerprint has a line for each part, so a
// change says where it is. Puzzles made `unique` are left out: they depend on the solver's speed.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "beamcheck/laser/generator.hpp"
#include "beamcheck/reflection/generator.hpp"
#include "engine/laser/random_action.hpp"
#include "engine/reflection/random_action.hpp"
#include "fuzz/kit/transcript.hpp"

namespace beamcheck::fuzz {
namespace {

/// FNV-1a over what `describe` makes of the first hundred seeds.
std::string fingerprint_line(std::string_view part, std::string (*describe)(Random&)) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    for (const unsigned char byte : describe(random)) hash = (hash ^ byte) * 0x100000001b3;
  }
  return fmt::format("{:016x} {}\n", hash, part);
}

std::string generated_level(Random& random) {
  const Size size{2 + random.below(7), 2 + random.below(7)};
  const laser::Board board = laser::generate(random, size, std::nullopt).value();
  const auto [from, heading] = board.source();
  return fmt::format("{} {} {} {} {} {}", json_of(board.glyphs()), from.row, from.col,
                     name(heading), board.target().row, board.target().col);
}

std::string generated_puzzle(Random& random) {
  const int side = random.one_in(2) ? reflection::module_side : 4 + random.below(9);
  return json_of(reflection::generate(random, {.side = side}).value().answer.glyphs());
}

std::string described(const laser::Game& game, laser::Beam beam) {
  return fmt::format("{} {} {} {} {} {}", game.level(), game.edits(), game.score(), name(beam.end),
                     beam.length, json_of(game.board().draw()));
}

std::string described(const reflection::Game& game, const reflection::Outcome& outcome) {
  return fmt::format("{} {} {} {} {}", game.strikes(), game.locked().size(),
                     outcome.probe ? name(*outcome.probe) : "",
                     outcome.wrong_edges ? outcome.wrong_edges->size() : -1,
                     json_of(game.board().glyphs()));
}

template <Playable Game>
std::string random_play(Random& random, Game game) {
  std::string story;
  for (int step = 0; step < 30; ++step) {
    const auto action = random_action(random, game);
    const auto outcome = game.apply(action);
    story += json_of(action);
    story += outcome ? described(game, *outcome) : std::string(name(outcome.error()));
    story += name(game.phase());
  }
  return story;
}

// Play is on fixed boards, so that a change to a generator of boards moves only its own line.
std::string played_run(Random& random) {
  return random_play(random, laser::Game(laser::builtin_levels()));
}

std::string played_puzzle(Random& random) {
  constexpr std::array<std::string_view, 4> rows{"/.@.", "...O", ".#.L", "@.|."};
  const reflection::Board answer = reflection::Board::parse(rows).value();
  return random_play(random, reflection::Game(reflection::Puzzle::of(answer)));
}

TEST(Fingerprint, IsTheSameUnderEveryCompiler) {
  EXPECT_EQ(fingerprint_line("Laser Reflect levels", generated_level) +
                fingerprint_line("Laser Reflect play", played_run) +
                fingerprint_line("Reflection puzzles", generated_puzzle) +
                fingerprint_line("Reflection play", played_puzzle),
            "770a3cf0fde338f7 Laser Reflect levels\n"
            "7f89b288c8e92c88 Laser Reflect play\n"
            "37bf5b5b0b3d0ac7 Reflection puzzles\n"
            "6d096bdac57fc39e Reflection play\n");
}

}  // namespace
}  // namespace beamcheck::fuzz
