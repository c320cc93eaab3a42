#pragma once

// Ways to make a picture simpler, for whatever shrinks a failing case.

#include <algorithm>
#include <utility>
#include <vector>

#include "beamcheck/grid.hpp"

namespace beamcheck::trim {

/// A row or a column to cut out.
struct Line {
  int Position::*axis;
  int index;

  void close_up(Position& at) const {
    if (at.*axis > index) --(at.*axis);
  }

  void cut(Picture& picture) const {
    Position end{picture.size().rows, picture.size().cols};
    close_up(end);
    Picture rest({end.row, end.col}, '.');
    for_each_position(picture.size(), [&](Position from) {
      Position to = from;
      close_up(to);
      if (from.*axis != index) rest[to] = picture[from];
    });
    picture = std::move(rest);
  }
};

/// Those that can go and leave something.
inline std::vector<Line> lines_of(Size size) {
  std::vector<Line> lines;
  for (int row = 0; size.rows > 1 && row < size.rows; ++row) lines.push_back({&Position::row, row});
  for (int col = 0; size.cols > 1 && col < size.cols; ++col) lines.push_back({&Position::col, col});
  return lines;
}

/// With one piece fewer, or without the warps.
inline std::vector<Picture> emptier(const Picture& picture) {
  std::vector<Picture> pictures;
  for_each_position(picture.size(), [&](Position at) {
    if (picture[at] == '.') return;
    Picture& fewer = pictures.emplace_back(picture);
    if (picture[at] == '@') std::ranges::replace(fewer.cells(), '@', '.');
    fewer[at] = '.';
  });
  return pictures;
}

}  // namespace beamcheck::trim
