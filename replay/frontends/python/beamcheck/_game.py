"""One game in play."""

import copy
import json
from typing import Any, cast

from . import _core
from ._puzzles import generated_setups
from ._values import Json, Source, setup_of, to_json

GAMES = ("laser-reflect", "reflection")


def new_setup(game: str, seed: int = 0) -> _core.Setup:
    """What the server deals: the built-in levels, or the seed's puzzle."""
    return _core.builtin_levels() if game == GAMES[0] else generated_setups(game, seed=seed)[0]


def chosen_setup(setup: Source, levels: Source, puzzle: Source,
                 seed: int | None = None) -> _core.Setup:
    spelt = setup.replace("_", "-") if isinstance(setup, str) else None
    name = spelt if spelt in GAMES else None
    given = [(source, game) for source, game
             in ((None if name else setup, None), (levels, GAMES[0]), (puzzle, GAMES[1]))
             if source is not None]
    if len(given) > 1:
        raise TypeError("give the levels or the puzzle once")
    if seed is not None and not given and name != GAMES[1]:
        raise ValueError("seed: it picks a set of a suite, or a puzzle; `generate` makes levels")
    if not given:
        return new_setup(name or GAMES[0], seed or 0)
    [(source, game)] = given
    if name and game != name:
        raise ValueError(f"{name} is not played on what is for {game}")
    return source if isinstance(source, _core.Setup) else setup_of(source, game, seed)


class Game:
    """A game of Laser Reflect or of Reflection in play. `print` draws it.

        game = Game(levels="exam.json")
        game.step({"type": "place", "row": 2, "col": 3, "orientation": "/"})

    Args:
        setup: Levels or a puzzle; or a game's name, for the built-in levels or the seed's puzzle.
        levels: The same as `setup`, but it must be for Laser Reflect.
        puzzle: Likewise for Reflection.
        seed: Picks a set of a suite, as the server does; or with none, the puzzle of `generate`.
    """

    def __init__(self, setup: Source = None, *, levels: Source = None, puzzle: Source = None,
                 seed: int | None = None) -> None:
        self._setup = chosen_setup(setup, levels, puzzle, seed)
        self._session = _core.Session(self._setup)
        self._actions: list[str] = []

    @property
    def name(self) -> str:
        """`laser-reflect` or `reflection`."""
        return self._setup.game

    @property
    def over(self) -> bool:
        """Whether the run is finished, or the module is disarmed."""
        return self._session.over

    @property
    def score(self) -> int:
        """The score, or the strikes in Reflection. Lower is better."""
        return self._session.score

    @property
    def reason(self) -> str | None:
        """If the last move was refused: what was tried, what is there, and what would work."""
        return self._session.reason or None

    def step(self, action: Any) -> Json:
        """Plays a move, and gives the snapshot. A refused or malformed one has `ok` false."""
        self._play(to_json(action))
        return self.snapshot()

    def snapshot(self) -> Json:
        """The present state, in the fields of a transcript's claims."""
        return cast(Json, json.loads(self._session.snapshot()))

    def observation(self) -> Json:
        """All that a player sees: the snapshot, with the source and target or with the clues."""
        return {**self.snapshot(), **json.loads(self._session.visible_setup())}

    def legal_actions(self) -> list[Json]:
        """Every action that would be accepted."""
        return cast(list[Json], json.loads(self._session.legal_actions()))

    def copy(self) -> "Game":
        """A game that goes on from here by itself."""
        return copy.copy(self)

    def transcript(self) -> Json:
        """The game so far, with full snapshots. It holds no puzzle's answer."""
        return cast(Json, json.loads(_core.transcript(self._setup, self._actions)))

    def _play(self, action: str) -> None:
        self._session.play(action)
        self._actions.append(action)

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _session=self._session.copy(),
                             _actions=self._actions.copy())
        return twin

    def __getstate__(self) -> Json:
        return {key: value for key, value in self.__dict__.items() if key != "_session"}

    def __setstate__(self, state: Json) -> None:
        self.__dict__.update(state, _session=_core.Session(state["_setup"]))
        for action in self._actions:
            self._session.play(action)

    def __str__(self) -> str:
        return self._session.drawing().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Game of {self.name}, at step {len(self._actions)}>"
