/* Fuzzes a tracer that is written in C, against beamcheck's engine. See docs/fuzzing-yours.md.
 *
 *   int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
 *     return beamcheck_fuzz_laser_tracer(my_trace, NULL, data, size);
 *   }
 */

#ifndef BEAMCHECK_FUZZ_H
#define BEAMCHECK_FUZZ_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a tracer can do. A zero or a NULL sets no limit. */
typedef struct {
  int least_side, most_side;
  const char* pieces; /* The glyphs that may be dealt. */
  int no_warps, always_warps;
  int no_inside_sources;
} beamcheck_support;

typedef enum { BEAMCHECK_UP, BEAMCHECK_RIGHT, BEAMCHECK_DOWN, BEAMCHECK_LEFT } beamcheck_heading;

/* The source and the target are on an empty cell, or just outside an edge. */
typedef struct {
  int rows, cols;
  const char* cells; /* Row after row of . # { }, with no terminator. */
  int source_row, source_col;
  beamcheck_heading heading;
  int target_row, target_col;
} beamcheck_level;

typedef enum { BEAMCHECK_TARGET, BEAMCHECK_WALL, BEAMCHECK_EDGE, BEAMCHECK_LOOP } beamcheck_end;

typedef struct {
  beamcheck_end end;
  int length;
} beamcheck_beam;

/* A board of Reflection, and the edge to fire from. */
typedef struct {
  int side;
  const char* cells; /* Row after row of glyphs, with no terminator. */
  int row, col;      /* Just outside the board. */
  beamcheck_heading heading;
} beamcheck_probe;

typedef enum { BEAMCHECK_GREEN, BEAMCHECK_YELLOW, BEAMCHECK_ASH } beamcheck_colour;

typedef struct {
  beamcheck_colour colour;
  int length;
} beamcheck_clue;

/* Each makes a board of the bytes, and returns 0 if the tracer is right about it. If not, it
 * shrinks the board, prints it, and aborts. `support` may be NULL. */
int beamcheck_fuzz_laser_tracer(beamcheck_beam (*trace)(const beamcheck_level*),
                                const beamcheck_support* support, const uint8_t* data, size_t size);
int beamcheck_fuzz_reflection_tracer(beamcheck_clue (*trace)(const beamcheck_probe*),
                                     const beamcheck_support* support, const uint8_t* data,
                                     size_t size);

#ifdef __cplusplus
}
#endif

#endif
