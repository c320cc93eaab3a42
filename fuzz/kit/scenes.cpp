#include "fuzz/kit/scenes.hpp"

#include <algorithm>

namespace beamcheck::fuzz {
namespace {

/// Two rows or two columns, with at least one between them.
struct Span {
  int first;
  int last;

  Span(Choices& choices, int lines)
      : first(choices.between(0, lines - 3)), last(choices.between(first + 2, lines - 1)) {}

  int inside(Choices& choices) const { return choices.between(first + 1, last - 1); }
  [[nodiscard]] int distance() const { return last - first; }
};

char flipped_glyph(Flip flip, char glyph) {
  const std::string_view pairs = flip == Flip::left_right ? "/\\LJ7F" : "|-L7";
  const std::size_t index = pairs.find(glyph);
  return index == std::string_view::npos ? glyph : pairs[index ^ 1];
}

/// In any of its eight orientations.
Scene oriented(Choices& choices, Scene scene) {
  for (const Flip flip : {Flip::left_right, Flip::diagonal, Flip::left_right}) {
    if (!choices.one_in(2)) continue;
    scene.start = flipped(flip, scene.pieces.size(), scene.start);
    scene.end = flipped(flip, scene.pieces.size(), scene.end);
    scene.pieces = flipped(flip, scene.pieces);
  }
  return scene;
}

/// A beam that starts between two of a piece in one row, and has yet to be given its length.
Scene between_two(Choices& choices, Size size, Span cols, char glyph) {
  const int row = choices.below(size.rows);
  Picture pieces(size, '.');
  pieces[{row, cols.first}] = pieces[{row, cols.last}] = glyph;
  return {pieces, {{row, cols.inside(choices)}, Heading::right}};
}

/// Lays the mirrors that steer a beam which enters a row from the left.
class Path {
 public:
  Path(Size size, int row)
      : scene_{Picture(size, '.'), {{row, -1}, Heading::right}, 0, {row, -1}} {}

  void go(Heading heading, int cells) {
    const bool is_slash = is_up_or_right(heading) == is_up_or_right(heading_);
    if (heading != heading_) scene_.pieces[scene_.end] = is_slash ? '/' : '\\';
    heading_ = heading;
    scene_.length += cells;
    for (; cells > 0; --cells) scene_.end = neighbour(scene_.end, heading);
  }

  /// Crosses so many more lines, each the other way from the last.
  void wind(Heading onward, int lines, int cells) {
    for (; lines > 0; --lines) {
      const Heading back = opposite(heading_);
      go(onward, 1);
      go(back, cells);
    }
  }

  [[nodiscard]] Heading heading() const { return heading_; }

  Scene sent_back() && {
    scene_.pieces[scene_.end] = '#';
    scene_.length = 2 * scene_.length - 1;
    return std::move(scene_);
  }

 private:
  static bool is_up_or_right(Heading heading) {
    return heading == Heading::up || heading == Heading::right;
  }

  Scene scene_;
  Heading heading_ = Heading::right;
};

/// Every other corner between the cells is joined into a tree by mirrors, and all the other mirrors
/// lie across those. One loop then goes round the tree, and meets four mirrors at each corner.
Scene loop_round_a_tree(Choices& choices, Size size) {
  Scene scene{Picture(size, '.'), {}};
  for_each_position(
      size, [&](Position at) { scene.pieces[at] = (at.row + at.col) % 2 == 0 ? '/' : '\\'; });
  Random random = choices.fork();
  for_each_position(size, [&](Position corner) {
    if (corner.row == 0 || corner.col == 0 || (corner.row + corner.col) % 2 != 0) return;
    scene.length += 4;
    if (corner.row == 1) return;
    // The second row of corners joins up the first, and each later corner hangs from one above.
    const bool can_go_right = corner.col + 1 < size.cols;
    const bool goes_left =
        corner.row == 2 || (corner.col > 1 && (!can_go_right || random.one_in(2)));
    if (goes_left) scene.pieces[{corner.row - 1, corner.col - 1}] = '\\';
    if (can_go_right && (corner.row == 2 || !goes_left))
      scene.pieces[{corner.row - 1, corner.col}] = '/';
  });
  return scene;
}

}  // namespace

Position flipped(Flip flip, Size size, Position at) {
  return flip == Flip::diagonal ? Position{at.col, at.row}
                                : Position{at.row, size.cols - 1 - at.col};
}

Ray flipped(Flip flip, Size size, Ray ray) {
  const Position from = flipped(flip, size, ray.from);
  const Position next = flipped(flip, size, neighbour(ray.from, ray.heading));
  return {from, *std::ranges::find_if(all_headings, [&](Heading heading) {
            return neighbour(from, heading) == next;
          })};
}

Picture flipped(Flip flip, const Picture& pieces) {
  const Size size = pieces.size();
  Picture image(flip == Flip::diagonal ? Size{size.cols, size.rows} : size, '.');
  for_each_position(
      size, [&](Position at) { image[flipped(flip, size, at)] = flipped_glyph(flip, pieces[at]); });
  return image;
}

Scene mirror_ring(Choices& choices, Size size) {
  const Span rows(choices, size.rows);
  const Span cols(choices, size.cols);
  Picture pieces(size, '.');
  pieces[{rows.first, cols.first}] = pieces[{rows.last, cols.last}] = '/';
  pieces[{rows.first, cols.last}] = pieces[{rows.last, cols.first}] = '\\';
  const Ray start{{rows.first, cols.inside(choices)}, Heading::right};
  return oriented(choices, {pieces, start, 2 * (rows.distance() + cols.distance())});
}

Scene warps_in_line(Choices& choices, Size size) {
  const Span cols(choices, size.cols);
  Scene scene = between_two(choices, size, cols, '@');
  scene.length = cols.distance() + 1;
  return oriented(choices, scene);
}

Scene facing_mirrors(Choices& choices, Size size) {
  const Span cols(choices, size.cols);
  Scene scene = between_two(choices, size, cols, '|');
  scene.length = 2 * cols.distance();
  return oriented(choices, scene);
}

Scene serpentine(Choices& choices, Size size) {
  Path path(size, 0);
  path.go(Heading::right, size.cols);
  path.wind(Heading::down, size.rows - 1, size.cols - 1);
  return oriented(choices, std::move(path).sent_back());
}

Scene weave(Choices& choices, Size size) {
  Path path(size, 1);
  path.go(Heading::right, size.cols);
  path.wind(Heading::down, size.rows - 3, size.cols - 1);
  const Heading inwards = opposite(path.heading());
  path.go(Heading::down, 1);
  path.go(inwards, 1);
  path.go(Heading::up, size.rows - 1);
  path.wind(inwards, size.cols - 3, size.rows - 1);
  return oriented(choices, std::move(path).sent_back());
}

Scene maze(Choices& choices, Size size) {
  Scene scene = loop_round_a_tree(choices, size);
  scene.pieces[{0, 0}] = '.';
  return oriented(choices, {scene.pieces, {{0, -1}, Heading::right}, scene.length + 1, {-1, 0}});
}

Scene winding_loop(Choices& choices, Size size) {
  // An empty column changes no turn, and makes room for the start.
  const Scene narrow = loop_round_a_tree(choices, {size.rows, size.cols - 1});
  Scene scene{Picture(size, '.'), {{0, 1}, Heading::right}, narrow.length + size.rows / 2 * 2};
  for_each_position(narrow.pieces.size(), [&](Position at) {
    scene.pieces[{at.row, at.col + (at.col > 0 ? 1 : 0)}] = narrow.pieces[at];
  });
  return oriented(choices, scene);
}

}  // namespace beamcheck::fuzz
