#pragma once

namespace beamcheck::laser {

/// Each cell is its own glyph.
enum class Cell : char {
  empty = '.',
  wall = '#',
  fixed_slash = '{',
  fixed_backslash = '}',
  slash = '/',
  backslash = '\\',
  target = 'T',
  source = 'S',
};

constexpr char glyph(Cell cell) { return static_cast<char>(cell); }

}  // namespace beamcheck::laser
