"""Gymnasium environments for both games, single and vector.

    env = gymnasium.make("beamcheck/LaserReflect-v0", size=5, par=2)
    envs = gymnasium.make_vec("beamcheck/Reflection-v0", num_envs=4096)

An episode is one level or puzzle. It terminates when that is solved, and is truncated after
`max_episode_steps`. A step earns 1 if it solves, -0.1 for a strike, -0.02 if it is refused, and
otherwise -0.01. `info["action_mask"]` has a 1 for each action that would be accepted.

Every environment takes these options:

- `size`, `par` (Laser Reflect) and `icons` (Reflection), as `generate` does.
- `pool_size` and `pool_seed`: how many are generated to deal from (1,024), and their seed (0).
- `suite`: levels or puzzles of your own, in place of those. `levels` and `puzzle` mean the same.
- `render_mode`: `"ansi"` or `"rgb_array"`.
"""

from collections import deque
from typing import Any, ClassVar, NamedTuple

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._game import GAMES, Game
from ._pools import Pool, pool_for
from ._values import Json, whole_number

Observation = NDArray[np.uint8]

_MOST_STEPS = 99_999  # With `next_level`, as many as a transcript may have.
_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


class _Buffers(NamedTuple):
    observations: Observation
    masks: NDArray[np.int8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]

    @classmethod
    def new(cls, pool: Pool, games: int) -> "_Buffers":
        return cls(np.empty((games, *pool.shape), np.uint8),
                   np.empty((games, len(pool.actions)), np.int8), np.empty(games, np.float32),
                   np.empty(games, np.bool_), np.empty(games, np.bool_))


class _Dealer:
    """What single and vector environments have in common."""

    _game: ClassVar[str]

    def __init__(self, max_episode_steps: int | None, render_mode: str | None,
                 options: Json) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f'render_mode: expected "ansi" or "rgb_array", not {render_mode!r}')
        self.render_mode = render_mode
        self._limit = (_MOST_STEPS if max_episode_steps is None
                       else whole_number("max_episode_steps", max_episode_steps, 1, _MOST_STEPS))
        self._pool = pool_for(self._game, **options)
        self._batch: _core.Batch | None = None

    def action(self, number: int) -> Json:
        """The action that an integer stands for."""
        return self._pool.action(number)

    def parts(self, observations: Observation) -> dict[str, Observation]:
        """The named parts of an observation, or of many."""
        return self._pool.parts(observations)

    def _started_batch(self) -> _core.Batch:
        if self._batch is None:
            raise ResetNeeded("call reset() first")
        return self._batch

    def _transcript_of(self, game: Game) -> Json:
        if game.snapshot()["phase"] == "solved":
            game.step({"type": "next_level"})
        return game.transcript()

    def _frame_of(self, game: Game) -> Any:
        if self.render_mode == "ansi":
            return f"{game}\n"
        from ._pictures import picture
        return picture(game._session, self._pool.frame)

    def __getstate__(self) -> Json:
        return {**self.__dict__, "_batch": None}


class _Env(_Dealer, gymnasium.Env[Observation, int | np.integer[Any]]):
    metadata = {**_METADATA}

    def __init__(self, *, max_episode_steps: int | None = None, render_mode: str | None = None,
                 **options: Any) -> None:
        super().__init__(max_episode_steps, render_mode, options)
        self.observation_space = self._pool.observation_space()
        self.action_space = Discrete(len(self._pool.actions))
        self._buffers = _Buffers.new(self._pool, 1)
        self._pick: int | None = None
        self._played: list[int] = []
        self._has_ended = False

    def reset(self, *, seed: int | None = None,
              options: Json | None = None) -> tuple[Observation, Json]:
        """Deals a level or a puzzle at random, or the one of the pool at `options["index"]`."""
        if unknown := set(options or ()) - {"index"}:
            raise ValueError(f"options: only index is taken, so not {', '.join(unknown)}")
        super().reset(seed=seed)
        index, count = (options or {}).get("index"), len(self._pool.items)
        self._deal(int(self.np_random.integers(count)) if index is None
                   else whole_number("index", index, most=count - 1))
        return self._buffers.observations[0].copy(), self._info()

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Json]:
        """Takes an action. Once the episode has ended, it changes nothing and earns 0."""
        batch, buffers = self._started_batch(), self._buffers
        number = whole_number("action", action, most=len(self._pool.actions) - 1)
        if self._has_ended:
            buffers.rewards[0] = 0
        else:
            batch.step(np.array([number], np.int64), *buffers)
            self._played.append(number)
        terminated, truncated = bool(buffers.terminated[0]), bool(buffers.truncated[0])
        self._has_ended = terminated or truncated
        return (buffers.observations[0].copy(), float(buffers.rewards[0]), terminated, truncated,
                self._info())

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask, under the name that sb3-contrib's MaskablePPO asks for."""
        self._started_batch()
        return np.array(self._buffers.masks[0], np.bool_)

    def transcript(self) -> Json:
        """The episode so far, with full snapshots. A solved level's ends with `next_level`."""
        return self._transcript_of(self._replay())

    def render(self) -> Any:
        """The board as text or as an image, by `render_mode`."""
        return self._frame_of(self._replay()) if self.render_mode else None

    def _deal(self, pick: int) -> None:
        self._batch = _core.Batch([self._pool.items[pick], *self._pool.largest], 1, 0, self._limit)
        self._batch.deal(0, 0)
        self._batch.observe(self._buffers.observations, self._buffers.masks)
        self._pick, self._played, self._has_ended = pick, [], False

    def _info(self) -> Json:
        return {"action_mask": self._buffers.masks[0].copy()}

    def _replay(self) -> Game:
        self._started_batch()
        return self._pool.replay(self._pick or 0, self._played)

    def __setstate__(self, state: Json) -> None:
        self.__dict__.update(state)
        self._buffers = _Buffers.new(self._pool, 1)
        if self._pick is not None:
            self._deal(self._pick)
            for number in state["_played"]:
                self.step(number)


class _VectorEnv(_Dealer, VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, *, max_episode_steps: int | None = 100,
                 render_mode: str | None = None, copy: bool = True, **options: Any) -> None:
        """With `copy=False`, each step writes over the arrays that the last one gave."""
        super().__init__(max_episode_steps, render_mode, options)
        self.num_envs = whole_number("num_envs", num_envs, 1)
        self.single_observation_space = self._pool.observation_space()
        self.single_action_space = Discrete(len(self._pool.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._kept_buffers = None if copy else _Buffers.new(self._pool, self.num_envs)
        self._last_actions: deque[NDArray[np.int16]] = deque(maxlen=self._limit)

    def reset(self, *, seed: int | None = None,
              options: Json | None = None) -> tuple[Observation, Json]:
        """Deals every game a new episode. The seed fixes all that follow too."""
        if options:
            raise ValueError(f"options: none is taken, so not {', '.join(options)}")
        super().reset(seed=seed)
        if self._batch is None:
            self._batch = _core.Batch(self._pool.items, self.num_envs, 0, self._limit)
        self._batch.reset(int(self.np_random.integers(2**63)))
        buffers = self._buffers()
        self._batch.observe(buffers.observations, buffers.masks)
        return buffers.observations, self._info(buffers)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float32],
                                                NDArray[np.bool_], NDArray[np.bool_], Json]:
        """Takes an action in every game. One that has ended ignores it, and is dealt anew."""
        numbers = np.asarray(actions)
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"actions: expected integers, not {numbers.dtype}")
        if numbers.shape != (self.num_envs,):
            raise ValueError(f"actions: expected the shape ({self.num_envs},), not {numbers.shape}")
        buffers = self._buffers()
        self._started_batch().step(np.ascontiguousarray(numbers, np.int64), *buffers)
        self._last_actions.append(numbers.astype(np.int16))
        return (buffers.observations, buffers.rewards, buffers.terminated, buffers.truncated,
                self._info(buffers))

    def transcript(self, index: int) -> Json:
        """One game's episode so far, as the single environment gives it."""
        return self._transcript_of(self._replay(index))

    def render(self) -> tuple[Any, ...] | None:
        """Every game's board as text or as an image, by `render_mode`."""
        if not self.render_mode:
            return None
        return tuple(self._frame_of(self._replay(index)) for index in range(self.num_envs))

    def _buffers(self) -> _Buffers:
        return self._kept_buffers or _Buffers.new(self._pool, self.num_envs)

    def _info(self, buffers: _Buffers) -> Json:
        return {"action_mask": buffers.masks, "_action_mask": np.ones(self.num_envs, np.bool_)}

    def _replay(self, index: int) -> Game:
        index = whole_number("index", index, most=self.num_envs - 1)
        pick, steps = self._started_batch().episode(index)
        return self._pool.replay(pick, (self._last_actions[at][index] for at in range(-steps, 0)))


class LaserReflectEnv(_Env):
    """One level of Laser Reflect at a time."""

    _game = GAMES[0]


class ReflectionEnv(_Env):
    """One puzzle of Reflection at a time."""

    _game = GAMES[1]


class LaserReflectVectorEnv(_VectorEnv):
    """Many games of Laser Reflect, which step at once in C++. A pickled copy must be reset."""

    _game = GAMES[0]


class ReflectionVectorEnv(_VectorEnv):
    """Many games of Reflection, which step at once in C++. A pickled copy must be reset."""

    _game = GAMES[1]
