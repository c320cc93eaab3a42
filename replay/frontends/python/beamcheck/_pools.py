"""The levels or puzzles that an environment deals, and the spaces that they give it."""

import functools
import json
from collections.abc import Iterable
from typing import Any, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _core
from ._game import GAMES, Game
from ._puzzles import Span, generated_setups
from ._values import Json, Source, setups_of, whole_number


class Pool:
    """Each item is one level, or one puzzle without its answer."""

    def __init__(self, setups: list[_core.Setup]) -> None:
        self.items = [episode for setup in setups for episode in setup.episodes()]
        # A batch of these has the frame, and so the spaces, of the whole pool.
        self.largest = [max(self.items, key=lambda item: item.size[axis]) for axis in (0, 1)]
        self.frame = self.largest[0].size[0], self.largest[1].size[1]
        batch = _core.Batch(self.items, 1, 0, 1)
        count, self._parts = batch.spaces()
        self.actions = [batch.action(number) for number in range(count)]
        highest = np.concatenate([np.full(rows * cols, most, np.uint8)
                                  for _, rows, cols, most in self._parts])
        self.shape = self._parts[0][1:3] if len(self._parts) == 1 else highest.shape
        self._highest = highest.reshape(self.shape)

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(np.zeros_like(self._highest), self._highest, dtype=np.uint8)

    def action(self, number: int) -> Json:
        number = whole_number("action", number, most=len(self.actions) - 1)
        return cast(Json, json.loads(self.actions[number]))

    def parts(self, observations: NDArray[np.uint8]) -> dict[str, NDArray[np.uint8]]:
        leading = observations.shape[:observations.ndim - len(self.shape)]
        ends = np.cumsum([rows * cols for _, rows, cols, _ in self._parts])
        pieces = np.split(observations.reshape(*leading, ends[-1]), ends[:-1], axis=-1)
        return {name: piece.reshape(*leading, rows, cols)
                for (name, rows, cols, _), piece in zip(self._parts, pieces)}

    def replay(self, pick: int, numbers: Iterable[int]) -> Game:
        game = Game(self.items[pick])
        for number in numbers:
            game._play(self.actions[number])
        return game


def pool_for(game: str, *, levels: Source = None, puzzle: Source = None, suite: Source = None,
             pool_size: int | None = None, pool_seed: int | None = None, size: Any = None,
             par: Span | None = None, icons: int | None = None) -> Pool:
    sources = [source for source in (levels, puzzle, suite) if source is not None]
    options = {"pool_size": pool_size, "pool_seed": pool_seed, "size": size, "par": par,
               "icons": icons}
    given = [name for name, value in options.items() if value is not None]
    if len(sources) > 1:
        raise TypeError("give one of levels, puzzle and suite")
    if sources and given:
        raise ValueError(f"{', '.join(given)}: nothing is generated when a suite is given")
    if sources:
        return Pool(setups_of(sources[0], game))
    lowest_par = par.start if isinstance(par, range) else str(par).partition("-")[0]
    if game == GAMES[0] and lowest_par in (0, "0"):
        raise ValueError("par: a level of par 0 is solved before the first step")
    count = 1024 if pool_size is None else whole_number("pool_size", pool_size, 1)
    return _generated(game, count, pool_seed or 0, tuple(size) if isinstance(size, list) else size,
                      par, icons)


# Thousands of environments may be made with the same options.
@functools.lru_cache(maxsize=8)
def _generated(game: str, count: int, seed: int, size: Any, par: Span | None,
               icons: int | None) -> Pool:
    return Pool(generated_setups(game, count=count, seed=seed, size=size, par=par, icons=icons))
