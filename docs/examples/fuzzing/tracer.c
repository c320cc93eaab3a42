/* A tracer of Laser Reflect, with a bug: it takes any beam that is longer than the grid has cells
 * for a loop. A beam can cross a cell twice. */

#include "tracer.h"

beamcheck_beam trace_level(const beamcheck_level* level) {
  static const int row_steps[] = {-1, 0, 1, 0};
  static const int col_steps[] = {0, 1, 0, -1};
  int row = level->source_row;
  int col = level->source_col;
  int heading = level->heading;
  int length = 0;
  for (;;) {
    row += row_steps[heading];
    col += col_steps[heading];
    const int inside = row >= 0 && row < level->rows && col >= 0 && col < level->cols;
    const char glyph = inside ? level->cells[row * level->cols + col] : ' ';
    if (glyph == '#') return (beamcheck_beam){BEAMCHECK_WALL, length};
    length += inside;
    if (row == level->target_row && col == level->target_col)
      return (beamcheck_beam){BEAMCHECK_TARGET, length};
    if (!inside) return (beamcheck_beam){BEAMCHECK_EDGE, length};
    const int is_back =
        row == level->source_row && col == level->source_col && heading == (int)level->heading;
    if (is_back || length > level->rows * level->cols) /* The bug. */
      return (beamcheck_beam){BEAMCHECK_LOOP, length};
    if (glyph == '/' || glyph == '{') heading ^= 1;
    if (glyph == '\\' || glyph == '}') heading ^= 3;
  }
}
