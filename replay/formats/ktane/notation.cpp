#include "replay/formats/ktane/notation.hpp"

#include <fmt/format.h>

#include "beamcheck/reflection/generator.hpp"
#include "beamcheck/reflection/icons.hpp"
#include "engine/optics/piece_rules.hpp"
#include "replay/formats/ktane/lines.hpp"
#include "replay/text/text.hpp"

namespace beamcheck::ktane {
namespace {

using reflection::Clue;
using reflection::Colour;
using reflection::module_side;

constexpr int empty_number = 10;
constexpr int warp_number = 11;

/// Reads a message from left to right.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  void expect(std::string_view words) {
    if (!take(rest_, words)) fail(in_quotes(words));
  }

  /// An excerpt may have lost the line's last mark.
  void end(std::string_view mark) {
    take(rest_, mark);
    if (!rest_.empty()) fail("the end of the line");
  }

  void list(int count, auto read_item) {
    expect("{");
    for (int index = 0; index < count; ++index) {
      if (index > 0) expect(",");
      read_item(index);
    }
    expect("}");
  }

  Piece piece() {
    const int cell = number(0, warp_number);
    if (cell == warp_number) return Piece::warp;
    return cell == empty_number ? Piece::empty : reflection::icon_for_digit(cell);
  }

  Clue clue() {
    const Colour which = colour();
    take(rest_, ",");
    return {which, number(1, Clue::max_length)};
  }

  reflection::Edge edge() {
    std::string spelt(rest_.substr(0, 2));
    // Early versions said up and down for top and bottom.
    if (spelt.starts_with('U')) spelt[0] = 'T';
    if (spelt.starts_with('D')) spelt[0] = 'B';
    const reflection::Edge named = reflection::edge_named(spelt);
    if (!named.fits(module_side)) fail("an edge such as TA or L5");
    expect(rest_.substr(0, 2));
    return named;
  }

 private:
  int number(int least, int most) {
    std::string_view rest = rest_;
    const auto value = take_number(rest);
    if (!value || *value < least || *value > most)
      fail(fmt::format("a number from {} to {}", least, most));
    rest_ = rest;
    return *value;
  }

  Colour colour() {
    if (take(rest_, "green")) return Colour::green;
    if (take(rest_, "yellow")) return Colour::yellow;
    if (take(rest_, "ash")) return Colour::ash;
    fail("green, yellow or ash");
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    if (rest_.empty()) throw Damage(fmt::format("the line is cut short: expected {}", wanted));
    throw Damage(fmt::format("expected {}, but found {}", wanted, in_quotes(rest_)));
  }

  std::string_view rest_;
};

}  // namespace

reflection::Board read_grid(std::string_view text) {
  Cursor cursor(text);
  std::array<std::string, module_side> rows;
  cursor.list(module_side, [&](int row) {
    cursor.list(module_side, [&](int /*col*/) { rows[row] += glyph(cursor.piece()); });
  });
  cursor.end(";");
  const auto board =
      reflection::Board::parse(std::vector<std::string_view>(rows.begin(), rows.end()));
  if (!board) throw Damage(board.error());
  return *board;
}

reflection::Clues read_answer_edges(std::string_view text) {
  Cursor cursor(text);
  reflection::Clues clues(module_side);
  cursor.list(static_cast<int>(reflection::all_sides.size()), [&](int side) {
    cursor.list(module_side, [&](int index) {
      cursor.expect("{");
      clues[{reflection::all_sides[side], index}] = cursor.clue();
      cursor.expect("}");
    });
  });
  cursor.end(";");
  return clues;
}

WrongEdge read_wrong_edge(std::string_view text) {
  Cursor cursor(text);
  const reflection::Edge edge = cursor.edge();
  cursor.expect("is");
  cursor.clue();
  cursor.expect(", but the answer is");
  const Clue answer = cursor.clue();
  cursor.expect(". Incorrect");
  cursor.end("!");
  return {edge, answer};
}

}  // namespace beamcheck::ktane
