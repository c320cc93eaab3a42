#include "beamcheck/reflection/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "engine/optics/piece_rules.hpp"
#include "engine/wording.hpp"

namespace beamcheck::reflection {
namespace {

Piece mirror_image(Piece piece) {
  switch (piece) {
    case Piece::slash: return Piece::backslash;
    case Piece::backslash: return Piece::slash;
    case Piece::lower_left: return Piece::lower_right;
    case Piece::lower_right: return Piece::lower_left;
    case Piece::upper_left: return Piece::upper_right;
    case Piece::upper_right: return Piece::upper_left;
    default: return piece;
  }
}

std::string bad_warp_count(std::span<const Position> warps) {
  constexpr int most_shown = 3;
  std::string places;
  for (int index = 0; index < std::ssize(warps) && index < most_shown; ++index) {
    places += (index == 0 ? "" : "; ") + describe(warps[index]);
  }
  return fmt::format("the board has {} (at {}{}); it must have two or none",
                     counted(std::ssize(warps), "warp"), places,
                     warps.size() > most_shown ? "; ..." : "");
}

/// Glyphs come before widths, because a character outside ASCII takes several bytes.
std::optional<std::string> check_rows(std::span<const std::string_view> rows) {
  if (rows.size() < min_side || rows.size() > max_side) {
    return fmt::format("the board has {}; it must have {} to {}", counted(std::ssize(rows), "row"),
                       min_side, max_side);
  }
  for (int row = 0; row < std::ssize(rows); ++row) {
    const std::string_view text = rows[row];
    for (int col = 0; col < std::ssize(text) && col <= max_side; ++col) {
      if (piece_for_glyph(text[col])) continue;
      return fmt::format("the board has {} at {}: a board holds only . / \\ | - # O L 7 J F @",
                         describe_byte(text[col]), describe(Position{row, col}));
    }
    if (text.size() != rows.size()) {
      return fmt::format("the board is not square: it has {} rows, but row {} is {} wide",
                         rows.size(), row, text.size());
    }
  }
  return std::nullopt;
}

}  // namespace

tl::expected<Board, std::string> Board::blank(int side, std::span<const Position> warps) {
  if (side < min_side || side > max_side) {
    return tl::unexpected(
        fmt::format("the board's side is {}; it must be {} to {}", side, min_side, max_side));
  }
  Board board;
  board.side_ = side;
  if (warps.empty()) return board;
  if (warps.size() != 2) return tl::unexpected(bad_warp_count(warps));
  for (const Position at : warps) {
    if (board.size().contains(at)) continue;
    return tl::unexpected(fmt::format("a warp is at {}, outside the board ({})", describe(at),
                                      describe(board.size())));
  }
  if (warps[0] == warps[1]) {
    return tl::unexpected(fmt::format("both warps are on the same cell, {}", describe(warps[0])));
  }
  board.place_warps(warps[0], warps[1]);
  return board;
}

tl::expected<Board, std::string> Board::parse(std::span<const std::string_view> rows) {
  if (auto fault = check_rows(rows)) return tl::unexpected(std::move(*fault));

  const int side = static_cast<int>(rows.size());
  std::vector<Position> warps;
  for_each_position({side, side}, [&](Position at) {
    if (rows[at.row][at.col] == glyph(Piece::warp)) warps.push_back(at);
  });
  auto board = blank(side, warps);
  if (!board) return board;
  for_each_position(board->size(), [&](Position at) {
    board->cells_[board->index_of(at)] = *piece_for_glyph(rows[at.row][at.col]);
  });
  return board;
}

Board Board::cleared() const {
  Board board = *this;
  board.cells_.fill(Piece::empty);
  if (warps_) board.place_warps(warps_->front(), warps_->back());
  return board;
}

Board Board::mirrored() const {
  const auto across = [&](Position at) { return Position{at.row, side_ - 1 - at.col}; };
  Board image = *this;
  for_each_position(
      size(), [&](Position at) { image.cells_[index_of(across(at))] = mirror_image((*this)[at]); });
  if (warps_) image.place_warps(across(warps_->front()), across(warps_->back()));
  return image;
}

Picture Board::glyphs() const {
  Picture picture(size(), glyph(Piece::empty));
  for_each_position(size(), [&](Position at) { picture[at] = glyph((*this)[at]); });
  return picture;
}

void Board::place_warps(Position one, Position other) {
  warps_ = {std::min(one, other), std::max(one, other)};
  cells_[index_of(one)] = cells_[index_of(other)] = Piece::warp;
}

}  // namespace beamcheck::reflection
