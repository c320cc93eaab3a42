"""Generating, solving and tracing levels and puzzles."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import Arrays, trace_array
from ._values import Json, Source, seed_number, setups_of, to_json, whole_number, word

Span = int | range | str
"""A number; or several, as `range(1, 6)` or `"1-5"`."""

Size = Span | Sequence[Span]


def _optional(name: str, value: int | None) -> int | None:
    return None if value is None else whole_number(name, value)


def _span_word(name: str, span: Span) -> str:
    if isinstance(span, str):
        return span
    if not isinstance(span, range):
        return str(whole_number(name, span))
    if span.step != 1 or not span:
        raise ValueError(f"{name}: expected a range that is not empty and goes up by 1, not {span}")
    return f"{span[0]}-{span[-1]}"


def _size_word(size: Size) -> str:
    if not isinstance(size, (tuple, list)):
        return _span_word("size", cast(Span, size))
    if len(size) != 2:
        raise ValueError(f"size: expected a number, or rows and columns, not {size!r}")
    return "x".join(_span_word("size", side) for side in size)


def generate(game: str, *, seed: int = 0, count: int = 1, size: Size | None = None,
             par: Span | None = None, level_count: int | None = None,
             edgework: str | Mapping[str, Any] | None = None, icons: int | None = None,
             unique: bool = False, play: int = 0, tier: str | None = None) -> list[Json]:
    """Makes solvable levels or puzzles, as the transcripts that `beamcheck generate` prints.

    Each can be given wherever levels or a puzzle can. A puzzle has its answer in it. The whole
    list is a suite, and suites join with `+`.

    Args:
        game: `"laser-reflect"` or `"reflection"`.
        seed: The same arguments give the same result everywhere.
        count: How many transcripts.
        size: The grid's side, or its rows and columns; by default 8, or 5 for Reflection.
            A side may be a range, such as `range(6, 11)` or `"6-10"`.
        par: Laser Reflect: the fewest edits that solve each level, or a range.
        level_count: Laser Reflect: the levels in each transcript; 1 by default.
        edgework: Reflection: takes the icons from this bomb.
        icons: Reflection: takes this many random icons.
        unique: Reflection: only puzzles with one solution for their icons.
        play: Adds this many random steps, with snapshots.
        tier: Labels each as a set of this tier.
    """
    lines = _core.generate(
        word("game", game), seed_number(seed), whole_number("count", count),
        None if size is None else _size_word(size), None if par is None else _span_word("par", par),
        _optional("level_count", level_count), None if edgework is None else to_json(edgework),
        _optional("icons", icons), bool(unique), whole_number("play", play, most=100_000),
        word("tier", tier or ""))
    return [json.loads(line) for line in lines]


def generated_setups(game: str, **options: Any) -> list[_core.Setup]:
    return [_core.Setup(to_json(made)) for made in generate(game, **options)]


@overload
def solve(source: Source = ..., *, count: Literal[False] = ..., limit: int = ...,
          timeout: float = ...) -> list[Json | None]: ...


@overload
def solve(source: Source = ..., *, count: Literal[True], limit: int = ...,
          timeout: float = ...) -> list[int]: ...


def solve(source: Source = "builtin", *, count: bool = False, limit: int = 1000,
          timeout: float = 60) -> list[Any]:
    """Gives a transcript that solves each puzzle, or each list of levels at par; or None.

    Args:
        source: Levels, puzzles or transcripts that hold them, in any form that `verify` takes.
        count: Gives the number of each Reflection puzzle's solutions instead.
        limit: Stops counting here.
        timeout: Raises `TimeoutError` after this many seconds on one puzzle.
    """
    limit = whole_number("limit", limit, 1, 2**64 - 1)
    if not timeout >= 0:
        raise ValueError(f"timeout: expected 0 seconds or more, not {timeout!r}")
    return [json.loads(setup.solve(bool(count), limit, float(min(timeout, 1e9))))
            for setup in setups_of(source)]


@overload
def trace(source: NDArray[Any]) -> Arrays: ...


@overload
def trace(source: Source) -> Any: ...


def trace(source: Source) -> Any:
    """Traces each level's beam, or each Reflection board's clues.

    Levels, puzzles and files give a list of the lines that `beamcheck trace` prints.

    A NumPy array of the shape (boards, rows, columns) gives a dict of arrays. It holds the codes of
    the environments' observations, or their glyphs, which are in `TILES` and `PIECES`. Laser
    Reflect's boards have a border, and give `beamEnd`, `beamLength` and `lit`. Reflection's give
    `colour` and `length`, by board, by side (top, bottom, left, right) and by edge.
    """
    if isinstance(source, np.ndarray) and source.dtype != object:
        return trace_array(source)
    return [json.loads(line) for setup in setups_of(source) for line in setup.trace().splitlines()]
