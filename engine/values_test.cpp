// The value types tell apart two values that differ in any one member.

#include <gtest/gtest.h>

#include "beamcheck/laser/game.hpp"
#include "beamcheck/reflection/edgework.hpp"
#include "beamcheck/reflection/game.hpp"
#include "engine/laser/test_boards.hpp"

namespace beamcheck {
namespace {

template <class Value>
void expect_all_different(const std::vector<Value>& values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j < values.size(); ++j)
      EXPECT_EQ(values[i] == values[j], i == j) << i << " and " << j;
  }
}

/// The values must be listed in rising order.
template <class Value>
void expect_ordered(const std::vector<Value>& values) {
  expect_all_different(values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (std::size_t j = 0; j < values.size(); ++j) EXPECT_EQ(values[i] <=> values[j], i <=> j);
  }
}

TEST(Values, OfGeometry) {
  expect_ordered<Position>({{0, 0}, {0, 1}, {1, 0}});
  expect_all_different<Ray>({{{0, 0}, Heading::up}, {{0, 1}, Heading::up}, {{}, Heading::left}});
  expect_all_different<Size>({{1, 1}, {1, 2}, {2, 1}});
  expect_all_different<Picture>({{{1, 2}, 'a'}, {{2, 1}, 'a'}, {{1, 2}, 'b'}});
}

TEST(Values, OfLaserReflect) {
  using namespace laser;
  expect_all_different<Beam>({{BeamEnd::wall, 1}, {BeamEnd::edge, 1}, {BeamEnd::wall, 2}});
  expect_ordered<Action>({Action::place({}, Mirror::slash), Action::place({}, Mirror::backslash),
                          Action::place({0, 1}, Mirror::slash), Action::rotate({})});
  const Ray source{{0, -1}, Heading::right};
  expect_all_different<Board>({board_of({"."}, source, Position{1, 0}),
                               board_of({"#"}, source, Position{1, 0}),
                               board_of({"."}, {{0, 1}, Heading::left}, Position{1, 0}),
                               board_of({"."}, source, Position{-1, 0})});
}

TEST(Values, OfReflection) {
  using namespace reflection;
  expect_ordered<Edge>({{Side::top, 0}, {Side::top, 1}, {Side::left, 0}});
  expect_ordered<Action>({Action::tap({}, 0), Action::tap({}, 1), Action::tap({0, 1}, 0),
                          Action::probe({Side::top, 0}), Action::probe({Side::top, 1})});
  const Board blank = Board::blank(4).value();
  Board slashed = blank;
  slashed.set({0, 0}, Piece::slash);
  expect_all_different<Board>({blank, slashed, Board::blank(5).value()});
  expect_all_different<Clues>({Clues(4), Clues(5), trace(blank)});
  expect_all_different<Edgework>({{"A", 0, 0, {}, {}, {}},
                                  {"B", 0, 0, {}, {}, {}},
                                  {"A", 1, 0, {}, {}, {}},
                                  {"A", 0, 1, {}, {}, {}},
                                  {"A", 0, 0, {"BOB"}, {}, {}},
                                  {"A", 0, 0, {}, {"BOB"}, {}},
                                  {"A", 0, 0, {}, {}, {{}}}});

  const auto after = [](const Board& answer, const std::vector<Action>& actions) {
    Game game(Puzzle::of(answer));
    for (const Action& action : actions) EXPECT_TRUE(game.apply(action));
    return game;
  };
  expect_all_different<Game>({after(blank, {}), after(blank, {Action::tap({}, 0)}),
                              after(blank, {Action::hold({})}), after(blank, {Action::submit()}),
                              after(slashed, {}), after(slashed, {Action::submit()})});
}

}  // namespace
}  // namespace beamcheck
