#include "replay/report/difference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "beamcheck/laser/board.hpp"
#include "engine/wording.hpp"
#include "replay/games/rows.hpp"
#include "replay/verify/mismatch.hpp"

namespace beamcheck {
namespace {

using io::Colour;

// A claimed board can be anything, so it is cut to a size and an alphabet that keep columns
// aligned.
Rows rows_of(const json::Document& board) {
  constexpr std::size_t most = laser::max_side + 1;
  Rows rows = rows_in(board);
  rows.resize(std::min(rows.size(), most));
  for (std::string& row : rows) {
    row.resize(std::min(row.size(), most));
    std::ranges::replace_if(row, std::not_fn(is_printable_ascii), '?');
  }
  return rows;
}

std::size_t width_of(const Rows& rows) {
  std::size_t width = std::string_view("claimed").size();
  for (const std::string& row : rows) width = std::max(width, row.size());
  return width;
}

bool differs_at(std::string_view a, std::string_view b, std::size_t col) {
  return col >= a.size() || col >= b.size() || a[col] != b[col];
}

std::string painted_row(std::string_view row, std::string_view other, std::size_t width,
                        Colour colour, const io::Palette& palette) {
  std::string text;
  for (std::size_t col = 0; col < row.size(); ++col) {
    const std::string_view cell = row.substr(col, 1);
    text += differs_at(row, other, col) ? palette.paint(colour, cell) : std::string(cell);
  }
  return text + std::string(width - row.size(), ' ');
}

std::string marks(std::string_view a, std::string_view b) {
  std::string text;
  for (std::size_t col = 0; col < std::max(a.size(), b.size()); ++col) {
    text += differs_at(a, b, col) ? '^' : '.';
  }
  return text;
}

std::string side_by_side(Rows claimed, Rows actual, const io::Palette& palette) {
  const std::size_t width = std::max(width_of(claimed), width_of(actual));
  const std::size_t height = std::max(claimed.size(), actual.size());
  claimed.resize(height);
  actual.resize(height);
  std::string text =
      fmt::format("    row  {1:{0}}  {2:{0}}  differs\n", width, "claimed", "actual");
  for (std::size_t row = 0; row < height; ++row) {
    text += fmt::format("    {:3}  {}  {}  {}\n", row,
                        painted_row(claimed[row], actual[row], width, Colour::red, palette),
                        painted_row(actual[row], claimed[row], width, Colour::green, palette),
                        marks(claimed[row], actual[row]));
  }
  return text;
}

std::string true_board(const json::Document& board) {
  std::string text = "  the board:\n";
  for (const std::string& row : rows_of(board)) text += fmt::format("    {}\n", row);
  return text;
}

std::string draw_difference(const Difference& difference, const io::Palette& palette) {
  const auto& [field, claimed, actual] = difference;
  if (!needs_comparing(difference)) {
    return fmt::format("  {}: claimed {}, actual {}\n", field,
                       palette.paint(Colour::red, brief(claimed)),
                       palette.paint(Colour::green, brief(actual)));
  }
  return fmt::format(
      "  {}\n{}", in_words(difference),
      field == "board" ? side_by_side(rows_of(claimed), rows_of(actual), palette) : "");
}

}  // namespace

std::size_t focus_of(const Judgement& verdict) {
  // A finding may name a step past the last.
  return std::min(verdict.run.steps, verdict.mismatch ? verdict.mismatch->step : max_steps);
}

std::string draw_differences(const std::vector<Difference>& differences,
                             const io::Palette& palette) {
  std::string text;
  for (const Difference& difference : differences) text += draw_difference(difference, palette);
  return text;
}

std::string draw_later_mismatch(const LaterMismatch& later) {
  std::string text;
  for (const std::string& words : later.differences)
    text += fmt::format("  also at step {}: {}\n", later.step, words);
  return text;
}

std::string draw_mismatch(const Mismatch& mismatch, const io::Palette& palette) {
  std::string text =
      fmt::format("  step {}, line {}: {}\n", mismatch.step, mismatch.line,
                  mismatch.step == 0 ? "the start" : io::excerpt(mismatch.action, 200));
  if (!mismatch.refusal_message.empty()) {
    text += fmt::format("  refused: {}\n", io::printable(mismatch.refusal_message));
  }
  text += draw_differences(mismatch.differences, palette);
  const bool drew_board = std::ranges::count(mismatch.differences, "board", &Difference::field) > 0;
  return drew_board ? text : text + true_board(mismatch.board);
}

}  // namespace beamcheck
