#!/usr/bin/env python3
"""A tracer of Reflection over the line protocol, with no game.

    beamcheck conform reflection --tracer --exec 'python3 docs/examples/tracer.py'
"""

import json
import sys

Cell = tuple[int, int]

UP, RIGHT, DOWN, LEFT = (-1, 0), (0, 1), (1, 0), (0, -1)
# Where each piece sends a laser that was going up, right, down or left.
TURNS = {glyph: dict(zip((UP, RIGHT, DOWN, LEFT), out)) for glyph, out in {
    "/": (RIGHT, UP, LEFT, DOWN), "\\": (LEFT, DOWN, RIGHT, UP), "|": (UP, LEFT, DOWN, RIGHT),
    "-": (DOWN, RIGHT, UP, LEFT), "#": (DOWN, LEFT, UP, RIGHT), "L": (DOWN, LEFT, RIGHT, UP),
    "7": (LEFT, DOWN, UP, RIGHT), "J": (DOWN, UP, LEFT, RIGHT), "F": (RIGHT, LEFT, UP, DOWN),
}.items()}


def fire(board: list[str], start: Cell, heading: Cell) -> str:
    """The clue of a laser that is fired from just outside the board."""
    size, (row, col), length = len(board), start, 0
    while True:
        row, col = row + heading[0], col + heading[1]
        if not (0 <= row < size and 0 <= col < size):
            return f"{'Y' if (row, col) == start else 'G'}{length}"
        length += 1
        glyph = board[row][col]
        if glyph == "O":
            return f"A{length}"
        if glyph == "@":
            cells = "".join(board)
            row, col = divmod(cells.index("@") + cells.rindex("@") - (row * size + col), size)
            length += 1
        elif glyph in TURNS:
            heading = TURNS[glyph][heading]


def clues_of(board: list[str]) -> dict[str, list[str]]:
    size = len(board)
    return {"top": [fire(board, (-1, col), DOWN) for col in range(size)],
            "bottom": [fire(board, (size, col), UP) for col in range(size)],
            "left": [fire(board, (row, -1), RIGHT) for row in range(size)],
            "right": [fire(board, (row, size), LEFT) for row in range(size)]}


def main() -> None:
    for line in sys.stdin:
        print(json.dumps({"clues": clues_of(json.loads(line)["board"])}), flush=True)


if __name__ == "__main__":
    main()
