"""Traces boards that come as NumPy arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

TILES = ".*/\\{}#T^>v< "
"""The glyph of each code in a Laser Reflect array: `^>v<` are the source, a space is outside."""

PIECES = "./\\|-#OL7JF@"
"""The glyph of each code in a Reflection array."""

Arrays = dict[str, NDArray[Any]]

_BEAM_ENDS = np.array(["target", "wall", "edge", "loop"])
_COLOURS = np.array(["G", "Y", "A"])
_AT_ONCE = 4096  # Python sees Ctrl-C between two calls.


def trace_array(boards: NDArray[Any]) -> Arrays:
    if boards.ndim != 3:
        raise ValueError(f"expected the shape (boards, rows, columns), not {boards.shape}")
    is_text = boards.dtype.kind in "SU"
    if not is_text and boards.dtype.kind not in "iu":
        raise TypeError(f"expected an array of integers or of glyphs, not of {boards.dtype}")
    if is_text:
        boards = boards.astype(str)
    # A level has a border, and nothing can stand in its corners.
    is_laser = boards.size > 0 and boards.flat[0] == (" " if is_text else TILES.index(" "))
    codes = _codes_of(boards, TILES if is_laser else PIECES) if is_text else _bytes_of(boards)
    return _trace_levels(codes) if is_laser else _trace_puzzles(codes)


def _refuse_first(boards: NDArray[Any], is_wrong: NDArray[np.bool_]) -> None:
    if is_wrong.any():
        at = tuple(map(int, np.argwhere(is_wrong)[0]))
        raise ValueError(f"the array has {boards[at].item()!r} at {at}, which no board can hold")


def _codes_of(boards: NDArray[Any], glyphs: str) -> NDArray[np.uint8]:
    _refuse_first(boards, ~np.isin(boards, list(glyphs)))
    codes = np.zeros(boards.shape, np.uint8)
    for code, glyph in enumerate(glyphs):
        codes[boards == glyph] = code
    return codes


def _bytes_of(boards: NDArray[Any]) -> NDArray[np.uint8]:
    codes = np.ascontiguousarray(boards, np.uint8)
    if boards.dtype != np.uint8:
        _refuse_first(boards, codes != boards)
    return codes


def _in_pieces(trace: Any, boards: NDArray[np.uint8], *results: NDArray[Any]) -> None:
    for first in range(0, len(boards), _AT_ONCE):
        some = slice(first, first + _AT_ONCE)
        trace(boards[some], first, *(result[some] for result in results))


def _trace_levels(boards: NDArray[np.uint8]) -> Arrays:
    count, rows, cols = boards.shape
    ends, lengths = np.empty(count, np.uint8), np.empty(count, np.int32)
    lit = np.empty((count, max(rows - 2, 0), max(cols - 2, 0)), np.bool_)
    _in_pieces(_core.trace_levels, boards, ends, lengths, lit)
    return {"beamEnd": _BEAM_ENDS[ends], "beamLength": lengths, "lit": lit}


def _trace_puzzles(boards: NDArray[np.uint8]) -> Arrays:
    shape = (len(boards), 4, boards.shape[1])
    colours, lengths = np.empty(shape, np.uint8), np.empty(shape, np.int32)
    _in_pieces(_core.trace_puzzles, boards, colours, lengths)
    return {"colour": _COLOURS[colours], "length": lengths}
