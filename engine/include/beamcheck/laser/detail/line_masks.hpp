#pragma once

// A board as the tuned tracers see it: a pair of bit masks for each row and each column. A board
// whose source shines along a column is transposed, so that every beam starts along a row.
//
// The parts are templates, because they hold numbers for one board, and vectors for a pack of them.

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <variant>
#include <vector>

namespace beamcheck::laser::detail {

template <class T>
struct Spot {
  T row;
  T col;

  friend bool operator==(const Spot&, const Spot&) = default;
};

/// The parts of a board that no edit changes.
template <class T>
struct Outline {
  Spot<T> size;
  Spot<T> source;
  Spot<T> target;
  T backwards;   // -1 if the source shines towards lower offsets, and otherwise 0.
  T transposed;  // Likewise.

  friend bool operator==(const Outline&, const Outline&) = default;
};

/// A bit for each cell of a row or a column. A cell that stops a beam is set in both masks.
template <class T>
struct Line {
  T slashes;
  T backslashes;

  friend bool operator==(const Line&, const Line&) = default;
};

/// The most cells in a line whose masks are of this type.
template <class Word>
inline constexpr int line_cells = 8 * sizeof(Word);

/// The first half of `lines` is the rows, and the second half the columns.
template <class Word>
struct LineMasks {
  static constexpr bool is_large = line_cells<Word> > 16;

  Outline<std::conditional_t<is_large, std::int8_t, std::make_signed_t<Word>>> outline;
  std::conditional_t<is_large, std::vector<Line<Word>>,
                     std::array<Line<Word>, 2 * line_cells<Word>>>
      lines;

  friend bool operator==(const LineMasks&, const LineMasks&) = default;
};

/// The same for a vector's worth of small boards, one in each lane.
template <class Word>
struct alignas(64) Pack {
  static constexpr std::size_t lanes = 64 / sizeof(Word);

  Outline<std::array<std::make_signed_t<Word>, lanes>> outline;
  std::array<Line<std::array<Word, lanes>>, 2 * line_cells<Word>> lines;
};

/// An edit, as a cell on the board and its bits that change in the masks. With none it is no edit.
struct alignas(4) Flip {
  std::uint8_t row;
  std::uint8_t col;
  Line<std::uint8_t> bits;
};

/// One of these, for grids of up to 8x8, up to 16x16 and of any size.
template <template <class> class For>
using BySize = std::variant<For<std::uint8_t>, For<std::uint16_t>, For<std::uint64_t>>;

}  // namespace beamcheck::laser::detail
