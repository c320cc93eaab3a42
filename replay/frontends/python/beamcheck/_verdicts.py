"""Verifying logs, and ranking the agents in them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, cast, overload

from . import _core
from ._values import Input, Json, Source, binding_input, inputs_of, whole_number, word, words

_T = TypeVar("_T")
_Result = Literal["pass", "mismatch", "unmet", "unreadable"]


@dataclass(frozen=True)
class _Kept:
    """What a compiled verdict would say, in a form that can be pickled."""

    _line: str
    _result: str
    _text: str

    def line(self) -> str:
        return self._line

    def result(self) -> str:
        return self._result

    def text(self) -> str:
        return self._text


class _Key(Generic[_T]):
    """An attribute that reads a key of the report's line."""

    def __init__(self, key: str, doc: str, default: Any = None) -> None:
        self._key, self._default, self.__doc__ = key, default, doc

    @overload
    def __get__(self, verdict: None, owner: type) -> "_Key[_T]": ...
    @overload
    def __get__(self, verdict: "Verdict", owner: type) -> _T: ...

    def __get__(self, verdict: "Verdict | None", owner: type) -> "_T | _Key[_T]":
        return self if verdict is None else cast(_T, verdict.get(self._key, self._default))


class Verdict(Mapping[str, Any]):
    """What was found of one run.

    It is a mapping with the keys of the JSON report, so `pandas.DataFrame(verdicts)` works.
    `print` gives the text report, with the boards side by side where a claim is false.
    """

    __slots__ = ("_found", "_line")

    message = _Key[str | None]("message", "Why it did not pass.")
    mismatch = _Key[Json | None]("mismatch", "The first false claim.")
    statement = _Key[Json | None]("statement", "The closing statement, and whether it holds.")
    source = _Key[str]("source", "The file's path, or a name for what was given in memory.")
    line = _Key[int]("line", "Where the run starts in it.")
    format = _Key[str | None]("format", "What the log was read as.")
    id = _Key[Any]("id", "The run's id, if the log has one.")
    epoch = _Key[int | None]("epoch", "Which try of that id it is.")
    agent = _Key[Any]("agent", "Who played, if the log says.")
    game = _Key[str | None]("game", "`laser-reflect` or `reflection`; None if unreadable.")
    set = _Key[int | None]("set", "Which set of a suite it was played on, from 0.")
    tier = _Key[str | None]("tier", "That set's tier.")
    steps = _Key[int]("steps", "How many moves were replayed.")
    checked = _Key[int]("checked", "How many states had a claim to check. A pass may have none.")
    inferred = _Key[int]("inferred", "How many moves were worked out from the boards.", 0)
    refused = _Key[dict[str, int]]("refused", "How many moves were refused, by code.")
    complete = _Key[bool]("complete", "Whether the game truly ended.", False)
    strikes = _Key[int | None]("strikes", "The wrong submissions in Reflection.")
    grade = _Key[Json | None]("grade", "The run against par, with `grade=True`.")

    def __init__(self, found: _core.Verdict | _Kept) -> None:
        self._found = found
        self._line: Json | None = None

    @property
    def verdict(self) -> _Result:
        """The result."""
        return cast(_Result, self._found.result())

    @property
    def passed(self) -> bool:
        """Whether every claim is true, and every requirement is met."""
        return self.verdict == "pass"

    @property
    def score(self) -> int | None:
        """The true score, or the strikes in Reflection. Lower is better; None if unreadable."""
        return cast(int | None, self.get("score", self.strikes))

    @property
    def notes(self) -> list[str]:
        """What was skipped or assumed."""
        return list(self.get("notes", ()))

    def to_dict(self) -> Json:
        """The line that `beamcheck verify --report json` gives it."""
        return cast(Json, json.loads(self._found.line()))

    def _keys(self) -> Json:
        if self._line is None:
            self._line = self.to_dict()
        return self._line

    def __getitem__(self, key: str) -> Any:
        return self._keys()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys())

    def __len__(self) -> int:
        return len(self._keys())

    def __bool__(self) -> bool:
        # Or `assert verdict` would pass a mismatch, as any mapping with keys is true.
        return self.passed

    def __str__(self) -> str:
        return self._found.text().rstrip("\n")

    def __repr__(self) -> str:
        heading = str(self).partition("\n")[0]
        return f"<Verdict {heading}{f'; {self.message!r}' if self.message else ''}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Verdict, (_Kept(self._found.line(), self._found.result(), self._found.text()),)


def _prepare(source: Source, levels: Source, puzzle: Source, require: str | Iterable[str],
             grade: bool, format: str | None, exclude: str | Iterable[str],
             field: Mapping[str, str] | None, ignore: str | Iterable[str], running_score: bool,
             jobs: int | None) -> tuple[_core.Verifier, list[Input]]:
    inputs = inputs_of(source)
    if jobs is not None:
        jobs = whole_number("jobs", jobs, 1)
    elif len(inputs) == 1 and inputs[0][1] is not None and len(inputs[0][1]) < 1 << 18:
        jobs = 1  # Threads would cost more than they save.
    required = require.split(",") if isinstance(require, str) else list(require)
    return _core.Verifier(binding_input(levels), binding_input(puzzle), required, bool(grade),
                          word("format", format or ""), words(exclude),
                          list(dict(field or ()).items()), words(ignore), bool(running_score),
                          jobs or 0, False), inputs


def verify(source: Source, *, levels: Source = None, puzzle: Source = None,
           require: str | Iterable[str] = (), grade: bool = False, format: str | None = None,
           exclude: str | Iterable[str] = (), field: Mapping[str, str] | None = None,
           ignore: str | Iterable[str] = (), running_score: bool = False,
           jobs: int | None = None) -> list[Verdict]:
    """Replays every run in `source`, and checks every claim. There is always at least one verdict.

    A bad log raises nothing: its verdict is `unreadable`, and says why.

    Args:
        source: The path of a file or a folder; an open file; a log's bytes or text; a transcript,
            a chat or a list of messages, as dicts or as an SDK's own objects; or a list of these.
        levels: Holds every game of Laser Reflect to these: `"builtin"`, a path, or the levels. A
            suite is a path, or a list of what `generate` makes or of lists of levels.
        puzzle: Holds every game of Reflection to this, or to a suite.
        require: Any of `legal`, `checked`, `complete`, `optimal` and `truthful`.
        grade: Measures each run and each edit against par.
        format: Reads the logs as this format, whatever they look like.
        exclude: Globs to skip when searching a folder.
        field: Where a server's replies keep a field, as a JSON Pointer by the field's name.
        ignore: Fields of replies to leave unchecked.
        running_score: A reply's score includes the edits on the unsolved level.
        jobs: The most threads to use; all cores by default.
    """
    verifier, inputs = _prepare(source, levels, puzzle, require, grade, format, exclude, field,
                                ignore, running_score, jobs)
    return [Verdict(found) for found in verifier.verify(inputs)]


def iter_verify(source: Source, *, levels: Source = None, puzzle: Source = None,
                require: str | Iterable[str] = (), grade: bool = False, format: str | None = None,
                exclude: str | Iterable[str] = (), field: Mapping[str, str] | None = None,
                ignore: str | Iterable[str] = (), running_score: bool = False,
                jobs: int | None = None) -> Iterator[Verdict]:
    """Yields what `verify` returns, so that files of any size take little memory."""
    return _stream(*_prepare(source, levels, puzzle, require, grade, format, exclude, field,
                             ignore, running_score, jobs))


def _stream(verifier: _core.Verifier, inputs: list[Input]) -> Iterator[Verdict]:
    stream = _core.VerdictStream(verifier, inputs)
    while taken := stream.take():
        yield from map(Verdict, taken)


def leaderboard(verdicts: Iterable[Verdict] | Source, *,
                agent_from: Literal["log", "path"] = "log", **options: Any) -> list[Json]:
    """Ranks the agents, in the rows of `beamcheck verify --summary`.

    Args:
        verdicts: Verdicts; or logs, which are then verified with the other `options`.
        agent_from: `"path"` names each agent by its folder alone.
    """
    if agent_from not in ("log", "path"):
        raise ValueError(f'agent_from: expected "log" or "path", not {agent_from!r}')
    board = _core.Leaderboard(agent_from == "path")
    for verdict in _verdicts_in(verdicts, options):
        if not isinstance(verdict, Verdict):
            raise TypeError(f"expected only verdicts, but one is a {type(verdict).__name__}")
        board.add(verdict._found.line())
    return cast(list[Json], json.loads(board.standings()))


def _verdicts_in(given: Any, options: Json) -> Iterator[Any]:
    if isinstance(given, Verdict):
        given = [given]
    if not isinstance(given, (list, tuple, Iterator)) or hasattr(given, "read"):
        yield from iter_verify(given, **options)
        return
    rest = iter(given)
    for first in rest:
        if not isinstance(first, Verdict):
            yield from iter_verify([first, *rest], **options)
        elif options:
            raise TypeError(f"{', '.join(options)}: these runs have been verified already")
        else:
            yield first
            yield from rest
