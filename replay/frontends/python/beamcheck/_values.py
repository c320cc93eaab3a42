"""Turns what a caller gives into what the compiled half takes."""

import dataclasses
import datetime
import enum
import json
import math
import operator
import os
import uuid
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from . import _core

Source: TypeAlias = Any
"""A path, a file, a file's bytes or text, a value that could be saved as JSON, or several."""

Input: TypeAlias = tuple[bytes, bytes | None]
Json: TypeAlias = dict[str, Any]

_BYTES = (bytes, bytearray, memoryview)
_WHOLE_SOURCES = (str, os.PathLike, list, tuple, *_BYTES)


def is_missing(value: Any) -> bool:
    """None, or what pandas puts in its place."""
    return (value is None or type(value).__name__ in ("NAType", "NaTType")
            or (isinstance(value, float) and math.isnan(value)))


def _plain(value: Any) -> Any:
    """What stands in JSON for a value of an SDK's, or of NumPy's."""
    if is_missing(value):
        return None
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True, fallback=_plain, warnings=False)
    if isinstance(value, Mapping):
        return dict(value)
    for method in ("tolist", "to_dict"):
        if hasattr(value, method):
            return getattr(value, method)()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, _BYTES):
        return str(value, "utf-8", "replace")
    if isinstance(value, (datetime.date, os.PathLike, uuid.UUID)):
        return str(value)
    raise TypeError(f"a value of the type {type(value).__name__} cannot be read as JSON")


def _plain_or_none(value: Any) -> Any:
    try:
        return _plain(value)
    except TypeError:
        return None


to_json = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
to_json_or_nulls = json.JSONEncoder(default=_plain_or_none, separators=(",", ":")).encode


def _is_text(source: str) -> bool:
    return ('"' in source or "\n" in source
            or (source.startswith(("{", "[")) and not os.path.lexists(source)))


def input_of(source: Source, name: str = "<memory>") -> Input:
    if isinstance(source, _BYTES):
        return name.encode(), bytes(source)
    if isinstance(source, str) and _is_text(source):
        return name.encode(), source.encode("utf-8", "backslashreplace")
    if isinstance(source, (str, os.PathLike)):
        os.stat(source)
        path = os.fsencode(source)
        return b"./-" if path == b"-" else path, None
    if hasattr(source, "read"):
        content = source.read()
        return name.encode(), content.encode() if isinstance(content, str) else bytes(content)
    if source is None or isinstance(source, (int, float)):
        raise TypeError(f"expected a path, bytes, text, a dict or a list, not {source!r}")
    return name.encode(), to_json(source).encode()


def inputs_of(source: Source) -> list[Input]:
    """A list is one document, such as a chat, unless it holds paths, texts or lists."""
    if type(source).__name__ == "DataFrame":  # Iterating would give the columns' names.
        raise TypeError('give a frame\'s column, or its rows as `to_json(orient="records")`')
    if (isinstance(source, (str, Mapping, *_BYTES)) or not isinstance(source, Iterable)
            or hasattr(source, "read") or hasattr(source, "model_dump")):
        return [input_of(source)]
    items = list(source)
    if any(isinstance(item, _WHOLE_SOURCES) or hasattr(item, "read") for item in items):
        return [input_of(item, f"<item {index}>") for index, item in enumerate(items)]
    return [input_of(items)]


def is_builtin(source: Source) -> bool:
    return isinstance(source, str) and source == "builtin"


def binding_input(source: Source) -> Input | None:
    """For `levels` or `puzzle`, which is one setup or a suite."""
    if source is None:
        return None
    if is_builtin(source):
        return b"builtin", None
    if isinstance(source, os.PathLike) and os.fspath(source) == "builtin":
        return input_of("./builtin")
    if isinstance(source, (list, tuple)) and any(isinstance(one, (list, tuple)) for one in source):
        return input_of("".join(to_json(one) + "\n" for one in source))
    return input_of(source)


def setups_of(source: Source, game: str | None = None) -> list[_core.Setup]:
    """Every list of levels and every puzzle in the source. With `game`, all must be of it."""
    setups = ([_core.builtin_levels()] if is_builtin(source)
              else _core.read_setups(inputs_of(source)))
    for setup in setups:
        if game not in (None, setup.game):
            raise ValueError(f"expected what {game} is played on, but this is for {setup.game}")
    return setups


def setup_of(source: Source, game: str | None = None, seed: int | None = None) -> _core.Setup:
    """Of a suite, the set that the server deals for the seed."""
    setups = setups_of(source, game)
    if seed is None and len(setups) > 1:
        raise ValueError(f"expected one list of levels or one puzzle, found {len(setups)}; "
                         "give one of them, or a seed to pick it")
    return setups[seed_number(seed or 0) % len(setups)]


def words(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def word(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name}: expected a str, not {value!r}")
    return value


def whole_number(name: str, value: Any, least: int = 0, most: int = 2**31 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name}: expected an integer, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name}: expected {least} to {most}, not {number}")
    return number


def seed_number(value: Any) -> int:
    return whole_number("seed", value, most=2**64 - 1)
