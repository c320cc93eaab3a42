"""Verifies agents' games of Laser Reflect and Reflection against a reference engine.

    for verdict in beamcheck.verify("logs/", levels="exam.json"):
        print(verdict)

With the `gym` extra, importing this registers `beamcheck/LaserReflect-v0` and
`beamcheck/Reflection-v0` with Gymnasium.
"""

from importlib.util import find_spec as _find_spec

from . import _core
from ._arrays import PIECES, TILES
from ._game import Game
from ._prompts import prompt
from ._puzzles import generate, solve, trace
from ._rewards import reward
from ._verdicts import Verdict, iter_verify, leaderboard, verify

__all__ = ["PIECES", "TILES", "Game", "Verdict", "generate", "iter_verify", "leaderboard", "prompt",
           "reward", "solve", "trace", "verify"]
__version__: str = _core.version

if _find_spec("gymnasium"):
    from gymnasium import register as _register

    for _name in ("LaserReflect", "Reflection"):
        _register(f"beamcheck/{_name}-v0", entry_point=f"beamcheck.envs:{_name}Env",
                  vector_entry_point=f"beamcheck.envs:{_name}VectorEnv", max_episode_steps=100)
