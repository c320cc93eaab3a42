"""Draws a game as an image, from what the HTML report's viewer is given."""

import json
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from . import _core
from ._values import Json

CELL = 40  # Pixels.

_PAPER, _CELL, _GRID, _INK, _FIXED = "#eceff3", "#ffffff", "#c9cfd8", "#1d4ed8", "#374151"
_BEAM, _TARGET, _LOCKED, _WARP = "#e11d48", "#15803d", "#fde68a", "#7e22ce"
_CLUES = {"G": "#15803d", "Y": "#a16207", "A": "#4b5563"}

# Shapes are corners, as (row, column) from the middle of a cell.
_LOW, _HIGH = 0.36, -0.36
_LINES = {"/": ((_LOW, _HIGH), (_HIGH, _LOW)), "\\": ((_HIGH, _HIGH), (_LOW, _LOW)),
          "|": ((_HIGH, 0), (_LOW, 0)), "-": ((0, _HIGH), (0, _LOW))}
_FIXED_LINES = {"{": _LINES["/"], "}": _LINES["\\"]}
_SQUARE = ((_HIGH, _HIGH), (_HIGH, _LOW), (_LOW, _LOW), (_LOW, _HIGH))
# A triangle is the square without one corner.
_SOLIDS = {"#": _SQUARE, **{glyph: _SQUARE[:cut] + _SQUARE[cut + 1:]
                            for cut, glyph in enumerate("JLF7")}}
_ARROWS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}

Point = Sequence[float]


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(CELL * 0.42)


def _pixels(at: Point, offsets: Sequence[Point] = ((0, 0),)) -> list[tuple[float, float]]:
    return [((at[1] + col + 1.5) * CELL, (at[0] + row + 1.5) * CELL) for row, col in offsets]


def _box(at: Point, radius: float) -> list[tuple[float, float]]:
    return _pixels(at, ((-radius, -radius), (radius, radius)))


def _draw_piece(pen: ImageDraw.ImageDraw, at: Point, glyph: str, solid: str) -> None:
    if glyph in _LINES:
        pen.line(_pixels(at, _LINES[glyph]), _INK, 5)
    elif glyph in _FIXED_LINES:
        pen.line(_pixels(at, _FIXED_LINES[glyph]), _FIXED, 5)
    elif glyph in _SOLIDS:
        pen.polygon(_pixels(at, _SOLIDS[glyph]), solid)
    elif glyph == "O":
        pen.ellipse(_box(at, 0.3), "black")
    elif glyph == "@":
        pen.ellipse(_box(at, 0.3), _CELL, _WARP, 4)


def _draw_ends(pen: ImageDraw.ImageDraw, state: Json) -> None:
    down, right = (0.3 * step for step in _ARROWS[state["heading"]])
    arrow = ((down, right), (right - down, -down - right), (-right - down, down - right))
    pen.polygon(_pixels(state["source"], arrow), _BEAM)
    is_hit = state["beamEnd"] == "target"
    pen.ellipse(_box(state["target"], 0.3), _TARGET if is_hit else None, _TARGET, 4)


def _draw_clues(pen: ImageDraw.ImageDraw, state: Json) -> None:
    for edge in state["edges"]:
        is_wrong = edge["name"] in state.get("wrongEdges", ())
        pen.rectangle(_box(edge["at"], 0.42), _PAPER, _BEAM if is_wrong else _PAPER, 2)
        pen.text(_pixels(edge["at"])[0], edge["clue"], _CLUES[edge["clue"][0]], _font(), "mm")


def picture(session: _core.Session, frame: tuple[int, int]) -> NDArray[np.uint8]:
    """RGB, with room for a board of the frame's size and a margin of one cell."""
    state = json.loads(session.picture())
    is_laser = "source" in state
    image = Image.new("RGB", ((frame[1] + 2) * CELL, (frame[0] + 2) * CELL), _PAPER)
    pen = ImageDraw.Draw(image)
    cells = [([row, col], glyph) for row, glyphs in enumerate(state["board"])
             for col, glyph in enumerate(glyphs)]
    for at, _ in cells:
        pen.rectangle(_box(at, 0.5), _LOCKED if at in state.get("locked", ()) else _CELL, _GRID)
    for corners in state.get("beam", ()):
        pen.line(_pixels((0, 0), corners), _BEAM, 3)
    for at, glyph in cells:
        _draw_piece(pen, at, glyph, _FIXED if is_laser else _INK)
    (_draw_ends if is_laser else _draw_clues)(pen, state)
    return np.array(image)
