"""Times the Python package for `scripts/bench`, and prints the figures as JSON."""

import json
import os
import timeit
from collections.abc import Callable

import gymnasium
import numpy as np

import beamcheck

IS_QUICK = "BEAMCHECK_BENCH_QUICK" in os.environ
GAMES = 64 if IS_QUICK else 4096


def seconds_each(work: Callable[[], object], times: int) -> float:
    work()
    return timeit.timeit(work, number=times) / times


def verify_figures(name: str, transcript: dict[str, object]) -> dict[str, float]:
    """Microseconds for one call, with its result looked at."""
    text = json.dumps(transcript)

    def verify() -> None:
        if not beamcheck.verify(text)[0].passed:
            raise RuntimeError("the transcript did not pass")

    return {f"verify/{name}": 1e6 * seconds_each(verify, 2000),
            f"loads/{name}": 1e6 * seconds_each(lambda: json.loads(text), 2000)}


def steps_a_second(mode: str, steps: int, times: int) -> float:
    """In millions, on random integers, with the options that a user gets by default."""
    envs = gymnasium.make_vec("beamcheck/LaserReflect-v0", GAMES, mode)
    envs.reset(seed=1)
    actions = np.random.default_rng(1).integers(4 * 8 * 8, size=(steps, GAMES))

    def play() -> None:
        for step in actions:
            envs.step(step)

    return actions.size / seconds_each(play, times) / 1e6


def main() -> None:
    [played] = beamcheck.generate("laser-reflect", play=20)
    moves = {"levels": played["levels"],
             "steps": [{"action": step["action"]} for step in played["steps"]]}
    print(json.dumps({**verify_figures("snapshots", played), **verify_figures("moves", moves),
                      "vector": steps_a_second("vector_entry_point", 50, 100),
                      "sync": steps_a_second("sync", 3, 2)}))


if __name__ == "__main__":
    main()
